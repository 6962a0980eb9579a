#pragma once

#include "analysis/dask/departure.h"

namespace headroom {

/// Notices what happens to Dask clusters from one look to the next. One thread at a time may use it.
class DaskEventLog {
public:
    explicit DaskEventLog(DaskEventStore store) : m_store(std::move(store)) {}

    /// Stores what is new. Returns the events of the last hour, and how long each cluster has been idle.
    DaskPast observe(const std::vector<DaskSummary>& clusters, const ClusterModel& model, Time now);
    /// Whether a departure still waits for its evidence, and so for another look.
    bool isWaiting() const;

private:
    struct Memory {
        std::optional<int> desired;
        std::map<std::string, Departure> present; ///< By pod, each as it would be if it went now.
        std::vector<Departure> gone;
        std::optional<TaskCounts> tasks;
        std::optional<Time> idleSince;
    };

    void noteSize(Memory& memory, const DaskSummary& cluster, Time now);
    static void noteWorkers(Memory& memory, const DaskSummary& cluster, Time now);
    static void noteIdleness(Memory& memory, const DaskSummary& cluster, Time now);
    void settle(Memory& memory, const DaskSummary& cluster, const ClusterModel& model, Time now);
    void exchangeWithStore(Time now);

    DaskEventStore m_store;
    std::map<std::string, Memory> m_clusters; ///< By id and UID.
    DaskEvents m_recent;
    DaskEvents m_unwritten;
    Time m_lastLook;
    Time m_lastRead;
};

} // namespace headroom
