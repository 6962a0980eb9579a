#pragma once

#include "analysis/analysis.h"
#include "history/dask_event_store.h"

namespace headroom {

/// What the worker processes of one pod hold and do, added up.
struct WorkerLoad {
    std::int64_t memory = 0;
    std::int64_t memoryLimit = 0;
    std::int64_t results = 0;
    std::int64_t running = 0;
};

struct WorkerSummary {
    std::string name;
    const WorkerUnit* unit = nullptr; ///< Null for a connected worker that matches no pod.
    std::vector<const ConnectedWorker*> processes;
    std::optional<WorkerLoad> load; ///< Absent where it is not connected, or that cannot be seen.
    std::string nodeGroup;
    const PendingPods* pending = nullptr; ///< Why its pod is pending.
    State state;

    const Pod* pod() const { return unit ? unit->pod() : nullptr; }
};

/// Bounds under which a thrashing cluster would have held steady.
struct SteadyBounds {
    int min = 0;
    int max = 0;
    Seconds observed{0};
    double extraWorkers = 0; ///< The mean of those that the minimum would have added in that time.
    std::optional<NodePrice> workerPrice;
    std::int64_t lostResults = 0;
    std::int64_t savedResults = 0; ///< At least so many of those.
};

/// A count that cannot be seen is absent.
struct DaskSummary {
    const DaskLayout* layout = nullptr;
    std::shared_ptr<const SchedulerReading> reading; ///< Never null.
    bool isLive = false;                             ///< Its Kubernetes facts are current.
    bool isFixed = false;                            ///< It is known to have no autoscaler.
    std::string owner;
    std::optional<int> desired;
    std::optional<int> pending;
    std::optional<int> running;
    std::optional<int> connected;
    std::optional<int> min;
    std::optional<int> max;
    std::optional<std::int64_t> runningTasks;
    std::optional<std::int64_t> waitingTasks;
    Strings nodeGroups;
    std::vector<WorkerSummary> workers;

    DaskEvents recent; ///< Of the last hour, oldest first.
    std::optional<Time> idleSince;
    std::optional<SteadyBounds> steadier; ///< Only while it thrashes.
    std::vector<Alert> alerts;            ///< Most urgent first. Their titles do not name the cluster.
    State state;

    /// Null where it is not raised.
    const Alert* alert(AlertCode code) const;
    bool has(AlertCode code) const { return alert(code) != nullptr; }
};

/// The user or controller that it belongs to. Empty where nothing tells.
std::string ownerOf(const DaskLayout& layout);

/// Joins each Dask cluster's objects with what its scheduler said. inspectCluster() adds the rest.
std::vector<DaskSummary> summariseDask(const Analysis& analysis, const SchedulerReadings& readings);

/// What earlier looks at the Dask clusters found.
struct DaskPast {
    DaskEvents events;
    std::map<std::string, Time> idleSince; ///< By the cluster's id.
};

} // namespace headroom
