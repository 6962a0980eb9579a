#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod whose selector no group matches.
Finding diagnoseSelector(const PodQuery& query);
Finding diagnoseTaints(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const Taints& taints);
/// For a node that is cordoned, or has a taint that marks a passing state.
Finding diagnoseUnavailable(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo);
/// For host ports, pod affinity and topology spread.
Finding diagnoseNeighbours(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle);

} // namespace headroom
