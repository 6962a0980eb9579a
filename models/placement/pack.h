#pragma once

#include "placement/simulation.h"

namespace headroom {

/// The most nodes that Kubernetes supports. No count adds more.
inline constexpr std::size_t mostNodes = 5000;

/// What a node takes of a limit on growth: its capacity, and one `nodes`.
Resources footprintOf(const Node& node);
Quantity footprintOf(const Node& node, std::string_view name);

/// Where new nodes can come from: a scaling group, a NodePool, or machines that are already starting.
struct NodeSource {
    std::string group;
    std::string unit;                       ///< The Cluster Autoscaler's name for it, if any.
    std::vector<const NodeInfo*> templates; ///< Cheapest first.
    std::string zone;                       ///< Set where all its nodes are in one of the group's zones.
    Resources spare;                        ///< What its limits leave of each footprint. Others are unlimited.
    bool isComing = false;
    bool isCapped = false;    ///< The limits on the whole cluster apply to it.
    bool sizesToFit = false;  ///< It picks an instance type for the pods that wait, as Karpenter does.
    bool sharesSpare = false; ///< A node that it adds counts against the other such sources of its group too.
    std::vector<NodeId> added;
};

struct GrowthLimits {
    std::vector<NodeSource> sources;
    Resources spare; ///< What the limits on the whole cluster leave.
};

/// Pods with one SchedulingKey. A pod that is listed several times stands for so many copies.
struct PodBatch {
    std::vector<const Pod*> pods;
    Strings groups;          ///< Those that may grow for them, the likeliest first.
    bool fitsNoNode = false; ///< It is known that no node takes them as it is.
};

/// For each batch, the node of each of its pods. A pod that is left over has none.
using Packing = std::vector<std::vector<std::optional<NodeId>>>;

/// Places the batches by priority and then in their order, each pod on the first node that admits it. It adds a node
/// only for a pod that fits none. kube-scheduler also scores nodes, so for unlike pods the count is an estimate.
Packing pack(Simulation& simulation, const std::vector<PodBatch>& batches, GrowthLimits& limits);

/// How many such pods, each with disks of its own, the node holds beside its system pods.
std::int64_t podsPerNode(const ClusterIndex& index, const Pod& pod, const NodeInfo& nodeInfo);

} // namespace headroom
