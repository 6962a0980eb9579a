#pragma once

#include "core/node_group.h"

namespace headroom {

struct AutoscalerStatus {
    std::optional<Time> time;
    std::string trouble; ///< Its own words for why it is not scaling, such as "Initializing". Empty where it is.
    std::vector<ScalingUnit> units;
};

/// Reads the Cluster Autoscaler's status: text up to version 1.29, YAML from 1.30. Absent where it is neither.
std::optional<AutoscalerStatus> parseAutoscalerStatus(std::string_view text);

} // namespace headroom
