#pragma once

#include "diagnosis/cluster_model.h"

namespace headroom {

/// Where the pods of one node would go, all together.
struct Relocation {
    std::int64_t pods = 0;
    Strings stranded;                 ///< The paths of those that fit nowhere.
    Strings onNewNodes;               ///< The paths of those that fit only on a node that is yet to be added.
    std::vector<GroupRef> growing;    ///< The groups that would add those.
    std::optional<Shortage> shortage; ///< All that must move, against all that is free on the nodes that they can use.
    /// The paths of those that fit no existing node, where it is not known whether a new one would come.
    Strings unjudged;

    bool fitsExistingNodes() const { return stranded.empty() && onNewNodes.empty() && unjudged.empty(); }
};

/// Whether the autoscaler of this group overlooks the pod, on whichever node it is.
bool isExpendable(const ClusterModel& model, const NodeGroup& group, const Pod& pod);

/// For the node's removal by an autoscaler, which adds no node for it.
Relocation relocateForRemoval(const ClusterModel& model, const NodeInfo& nodeInfo, const std::vector<const Pod*>& pods);
/// For a drain, after which the node is still there, groups may grow, and placeholders give way.
Relocation relocateForDrain(const ClusterModel& model, const NodeInfo& nodeInfo, const std::vector<const Pod*>& pods);

} // namespace headroom
