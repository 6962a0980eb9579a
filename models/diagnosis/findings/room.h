#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// For requests above what the node has with only its system pods. An uncertain obstacle is a near miss on an estimate.
Finding explainTooLarge(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                        const std::vector<Obstacle>& obstacles);
/// For a device that the node does not have at all.
Finding explainMissingDevice(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                             const Obstacle& obstacle);
/// For requests that would fit if other pods left the node.
Finding explainFull(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                    const std::vector<Obstacle>& obstacles);
Finding explainPodSlots(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host);
/// Where evicting pods of lower priority would make room on this node.
std::optional<Finding> explainPreemption(const Inquiry& inquiry, const Judged& node);

} // namespace headroom
