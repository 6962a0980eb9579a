#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For requests above what the node has with only its system pods. An uncertain obstacle is a near miss on an estimate.
Finding explainTooLarge(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                        const std::vector<Obstacle>& obstacles);
/// For a device that the node does not have at all.
Finding explainMissingDevice(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                             const Obstacle& obstacle);
/// For requests that would fit if other pods left the node.
Finding explainFull(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                    const std::vector<Obstacle>& obstacles);
Finding explainPodSlots(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo);
/// Where evicting pods of lower priority would make room on this node.
std::optional<Finding> explainPreemption(const PodQuery& query, const Judged& node);

} // namespace headroom
