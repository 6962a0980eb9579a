#include "platforms/rows.h"

namespace headroom {

std::string unitTail(const ScalingUnit& unit) {
    return unit.name.substr(unit.name.rfind('/') + 1);
}

bool isNamedInUnit(const Node& /*node*/, const std::string& group, const ScalingUnit& unit) {
    return contains("-" + unitTail(unit) + "-", "-" + group + "-");
}

Platform customPlatform() {
    // Most hand-made scaling groups have the group's name in their own.
    return {.id = Provider::Custom, .isFallback = true, .ownsUnit = isNamedInUnit, .templateTags = awsTemplateTags};
}

Platform plainAutoscalerPlatform() {
    return {.id = Provider::Autoscaler, .templateTags = awsTemplateTags};
}

Platform noPlatform() {
    return {.id = Provider::None,
            .isFallback = true,
            .capacityTypeLabels = {"node.kubernetes.io/lifecycle", "node-lifecycle"}};
}

} // namespace headroom
