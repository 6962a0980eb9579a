#pragma once

#include "engine/analysis.h"
#include "history/mark_store.h"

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
    const Problem* problem = nullptr; ///< Why its pod is pending.
    State state;

    const Pod* pod() const { return unit ? unit->pod() : nullptr; }
};

enum class FlagCode { Unfinished, LostResults, Unrunnable, Thrashing, BelowMinimum, Drift, Idle };

struct Flag {
    FlagCode code = FlagCode::Idle;
    State state;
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

    Marks recent; ///< Of the last hour, oldest first.
    std::optional<Time> idleSince;
    std::vector<Flag> flags; ///< Most urgent first.
    State state;

    bool has(FlagCode code) const { return std::ranges::find(flags, code, &Flag::code) != flags.end(); }
};

/// The user or controller that it belongs to. Empty where nothing tells.
std::string ownerOf(const DaskLayout& layout);

struct Spending;

/// An analysis joined with what its Dask schedulers say, which changes more often than the rest.
struct Fleet {
    Fleet(std::shared_ptr<const Analysis> source, const SchedulerReadings& readings, Time time);

    std::shared_ptr<const Analysis> analysis;
    Time now;
    std::vector<DaskSummary> clusters;
    std::vector<Attention> attention;         ///< The analysis's own, with the clusters' flags.
    std::shared_ptr<const Spending> spending; ///< Set in every fleet that a Session publishes.

    const DaskSummary* cluster(std::string_view id) const;
};

} // namespace headroom
