#pragma once

#include "actions/run.h"
#include "dask/scheduler_client.h"

namespace headroom {

/// What lives on a worker outside its results, and so would start again, or never run, if the worker went now.
struct WorkInFlight {
    std::optional<Shuffles> shuffles; ///< Absent where the scheduler does not say.
    bool hasPinnedTasks = false;      ///< No other worker may run them.
    std::int64_t busyWorkers = 0;     ///< On a route that does not let their tasks finish.
    bool hidesPinnedTasks = false;    ///< The scheduler is set up to run no function of a client's.

    bool hasShuffle() const { return shuffles && shuffles->count > 0; }
    bool isEmpty() const { return !hasShuffle() && !hasPinnedTasks && busyWorkers == 0; }
    /// "2 shuffles, with 140 tasks to go".
    std::string describe() const;
};

Result<WorkInFlight> shufflesOverRpc(SchedulerClient& scheduler);
/// `count` of the `leaving` are to go, and the scheduler takes the idle ones first.
Result<WorkInFlight> workOverHttp(SchedulerClient& scheduler, const ConnectedWorkers& all,
                                  const ConnectedWorkers& leaving, std::int64_t count);
Result<WorkInFlight> workOn(SchedulerClient& scheduler, RetireRoute route, const ConnectedWorkers& all,
                            const ConnectedWorkers& leaving);

/// Offers not to wait, and says in the plan what the retirement will do about this work.
void describeWait(Plan& plan, const WorkInFlight& work, const Consent& consent);
/// Looks again and again, with progress, until no work is in flight or the deadline has passed.
Result<void> awaitLull(Run& run, const std::function<Result<WorkInFlight>()>& look);

} // namespace headroom
