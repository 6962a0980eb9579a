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

    bool fitsExistingNodes() const { return stranded.empty() && onNewNodes.empty(); }
};

/// For the node's removal by an autoscaler, which adds no node for it.
Relocation relocateForRemoval(const ClusterModel& model, const NodeInfo& nodeInfo, const std::vector<const Pod*>& pods);
/// For a drain, after which the node is still there, and groups may grow.
Relocation relocateForDrain(const ClusterModel& model, const NodeInfo& nodeInfo, const std::vector<const Pod*>& pods);

} // namespace headroom
