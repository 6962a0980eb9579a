#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod whose selector no group matches.
Finding explainSelector(const PodQuery& query);
Finding explainTaints(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const Taints& taints);
/// For a node that is cordoned, or has a taint that marks a passing state.
Finding explainUnavailable(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo);
/// For host ports, pod affinity and topology spread.
Finding explainNeighbours(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                          const Obstacle& obstacle);

} // namespace headroom
