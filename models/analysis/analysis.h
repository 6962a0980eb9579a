#pragma once

#include "analysis/alert.h"
#include "dask/layout.h"
#include "diagnosis/pending_pods.h"
#include "groups/gpu_inventory.h"

namespace headroom {

Severity severityOf(Outlook outlook);

/// Capacity against requests, for a node, a group or the cluster.
struct Allocation {
    Resources allocatable;
    Resources system;                   ///< The part of the requests that DaemonSet and static pods make.
    std::optional<Resources> requested; ///< Absent where not every pod can be seen.

    /// The GPUs, slices and shares that it offers, by resource name.
    Strings accelerators() const;
};

struct State {
    Severity severity = Severity::Neutral;
    std::string word;
    std::string detail;
};

struct NodeSummary {
    const NodeInfo* nodeInfo = nullptr;
    Allocation allocation;
    State state;
};

struct GroupSummary {
    const GroupInfo* group = nullptr;
    std::optional<Allocation> allocation; ///< Absent where its nodes cannot be seen.
    State state;
    std::vector<NodeSummary> nodes;
};

/// All the findings about one snapshot. Pages, reports and the command line only present it.
struct Analysis {
    Analysis(std::shared_ptr<const ClusterSnapshot> source, GroupHints hints);

    ClusterModel model;
    std::vector<GroupSummary> groups;
    std::optional<Allocation> total;
    std::vector<GpuPool> gpus;
    std::vector<PendingPods> pendingPods;
    std::vector<DaskLayout> dask;
    std::vector<Alert> alerts;
    Strings gaps; ///< What is forbidden, unreadable or stale, as sentences.
    Strings namespaces;

    const ClusterSnapshot& snapshot() const { return model.snapshot(); }
};

std::string idOf(const GpuPool& pool);

} // namespace headroom
