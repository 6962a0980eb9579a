#pragma once

#include "core/enum_names.h"
#include "core/result.h"
#include "history/timeline.h"

#include <map>

namespace headroom {

enum class Metric {
    Nodes,
    MinNodes,
    MaxNodes,
    GpusRequested,
    GpusHealthy,
    PendingPods,
    DesiredWorkers,
    Workers,
    MinWorkers,
    MaxWorkers,
    RunningTasks,
    WaitingTasks,
    Replicas,
    DesiredReplicas,
    MinReplicas,
    MaxReplicas,
    Users,
    FailedStarts,
    ClusterGpus,
    CentsPerHour
};

// These names are stored: never rename one.
inline constexpr auto metricNames = enumNames<Metric>(
    "nodes", "min-nodes", "max-nodes", "gpus-requested", "gpus-healthy", "pending-pods", "desired-workers",
    "connected-workers", "min-workers", "max-workers", "running-tasks", "waiting-tasks", "replicas", "desired-replicas",
    "min-replicas", "max-replicas", "users", "failed-starts", "cluster-gpus", "cents-per-hour");

std::string_view metricName(Metric metric);

struct Series {
    Metric metric = Metric::Nodes;
    /// The group, GPU pool, Dask cluster or autoscaler. For pending pods, the one namespace that can be seen, if any.
    std::string subject;

    auto operator<=>(const Series&) const = default;
};

using Timelines = std::map<Series, Timeline>;

inline constexpr std::chrono::days retention{30};
/// Totals are kept for longer, so that a month can be held against the same one a year before.
inline constexpr int monthsOfTotals = 13;

/// One cluster's history. Every call opens the file afresh, so any thread may make one.
class SampleStore {
public:
    explicit SampleStore(std::string path) : m_path(std::move(path)) {}

    /// A span that is already stored is extended. Returns a notice where a damaged file had to be set aside.
    Result<std::string> write(const Timelines& timelines) const;
    Result<Timelines> read(const std::vector<Series>& wanted, Time from, Time to) const;
    Result<Timelines> readAll(Time from) const;
    /// Fails where damage to the file may have taken samples or marks from `since` on.
    Result<void> checkWhole(Time since) const;
    /// Drops what is past retention, and downsamples what is older than two days.
    Result<void> compact(Time now) const;

private:
    std::string m_path;
};

} // namespace headroom
