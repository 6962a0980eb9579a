#pragma once

#include "actions/retire/hold.h"
#include "actions/retire/lull.h"
#include "actions/retire/selection.h"

namespace headroom {

/// Moves the results off some workers, and deletes each one's Deployment only once nothing on it would be lost.
class Evacuation {
public:
    Evacuation(Run& run, Hold& hold, DaskLayout layout, const RetireStep& step, Strings workers);

    /// Waits until the workers can go without restarting any work. Drained ones are put back in service meanwhile.
    Result<void> awaitTurn();
    Result<void> carryOut();
    /// Waits a moment for the deleted workers to go, and adds what the scheduler recorded of them to the receipt.
    Result<void> confirm();

    /// Those that are still there, and may have stopped taking tasks.
    Strings leftDraining() const;
    /// Puts those back in service, also after Cancel. Returns whether that worked.
    bool resumeLeftOvers();

private:
    /// What has been seen of one worker process since it was drained.
    struct Watch {
        double heartbeat = 0;
        int quietBeats = 0;
        bool wasDrained = false;
    };

    Result<Identity> look();
    Result<WorkInFlight> workInFlight(const Identity& identity);
    /// Whether the workers must stay for now. Where the user rules that out, it notes what may restart.
    bool mustWaitFor(const WorkInFlight& work);
    bool resume(SchedulerClient& scheduler, const Strings& addresses);
    Result<void> removeUnlessNeeded(const std::string& name, const Identity& identity);
    Result<void> removeUnstarted();
    Result<void> removeIfUnconnected(const std::string& name);
    Result<bool> listsEveryWorker(const Identity& identity);
    Result<void> drainOverRpc();
    Result<void> collectDrain();
    Result<void> advance(const std::string& name, const Identity& identity, Strings& toDrain);
    bool hasFinishedTasks(const ConnectedWorker& worker);
    Result<std::set<Json>> resultsOn(const Strings& addresses);
    Result<bool> areAllElsewhere(const std::set<Json>& results, const Identity& identity);
    Result<void> retireOverHttp(const std::string& name);
    Result<void> remove(const std::string& name, const std::string& state);
    void giveUpOn(const std::string& name);

    Run& m_run;
    Hold& m_hold;
    DaskLayout m_layout;
    RetireRoute m_route;
    bool m_waits;                    ///< For work in flight.
    bool m_isHeldUp = false;         ///< Such work has begun since the drain did.
    bool m_mayHaveRestarted = false; ///< A shuffle was under way as a worker went.
    bool m_hasCheckedShuffles = false;
    bool m_mayHavePinnedTasks = false; ///< The scheduler would not list them.
    std::optional<SchedulerClient> m_scheduler;
    std::string m_schedulerId;
    Strings m_waiting;
    Strings m_refused;

    std::optional<Rpc> m_drain;                   ///< A drain blocks its connection, so it has one of its own.
    Strings m_asked;                              ///< The addresses in the drain that is under way.
    std::map<std::string, std::string> m_drained; ///< The Deployment of each address that was ever asked to drain.
    std::map<std::string, Watch> m_watches;
};

} // namespace headroom
