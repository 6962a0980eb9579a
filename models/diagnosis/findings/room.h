#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// The edit that sends the pod to this group.
fix::EditPod selecting(const Pod& pod, const GroupInfo& group);

/// For requests above what the node has with only its system pods. An uncertain obstacle is a near miss on an estimate.
Finding diagnoseTooLarge(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                         const std::vector<Obstacle>& obstacles);
/// For a device that the node does not have at all.
Finding diagnoseMissingDevice(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                              const Obstacle& obstacle);
/// For requests that would fit if other pods left the node.
Finding diagnoseFull(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                     const std::vector<Obstacle>& obstacles);
Finding diagnosePodSlots(const GroupInfo& group, const NodeInfo& nodeInfo);
/// Where evicting pods of lower priority would make room on this node.
std::optional<Finding> diagnosePreemption(const PodQuery& query, const Judged& node);

} // namespace headroom
