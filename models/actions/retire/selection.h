#pragma once

#include "actions/plan.h"
#include "dask/scheduler_client.h"

namespace headroom {

Result<Identity> readIdentity(SchedulerClient& scheduler, RetireRoute route);
/// Adds the workers' resources where a busy scheduler's list of workers lacks them.
Result<Identity> withResources(SchedulerClient& scheduler, Identity identity);

/// The processes that run in these units.
ConnectedWorkers workersIn(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected);
/// Those of the chosen units whose resources no worker that stays offers.
Strings irreplaceable(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected);
/// Those whose resources could be lost if any `count` of the workers went.
ConnectedWorkers scarce(const ConnectedWorkers& workers, std::int64_t count);
/// "GPU=1".
std::string resourcesText(const ConnectedWorkers& workers);

/// Adds workers of the default group until `count` are chosen: unstarted ones first, then those that hold least. It
/// passes over the last worker that offers a resource.
void chooseWorkers(Strings& chosen, int count, const DaskLayout& layout, const ConnectedWorkers& connected);
/// How many workers of the default group are not chosen.
int stayingIn(const DaskLayout& layout, const Strings& chosen);
/// Adds workers of the default group until at most `max` would be left in it, the irreplaceable ones last.
void chooseSurplus(Strings& chosen, int max, const DaskLayout& layout, const ConnectedWorkers& connected);

/// What some workers hold and do, and what the others can take.
struct Appraisal {
    std::int64_t results = 0;
    std::int64_t bytes = 0;
    std::int64_t running = 0;
    int survivors = 0;
    std::optional<std::int64_t> room; ///< Before the survivors pause. Absent where one has no limit.

    bool fits() const { return !room || bytes <= *room; }
};

Appraisal appraise(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected);
/// Refuses a retirement that would put results at risk.
Result<void> checkSafety(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected,
                         bool allowsSpill);

/// "1.2 GiB".
std::string bytesText(std::int64_t bytes);

} // namespace headroom
