#pragma once

#include "placement/cluster_index.h"

namespace headroom {

/// All about a pod that the scheduler's rules look at. Pods whose keys are equal fit the same nodes.
struct SchedulingKey {
    std::string ns;
    PodRequirements requirements; ///< Without the names of its claims.
    Labels labels;                ///< Only those that some affinity or spread rule looks at.
    std::string volumes;          ///< See VolumeRules::demandKey().

    auto operator<=>(const SchedulingKey&) const = default;
};

/// One for each of these pods, which are to be placed together.
std::vector<SchedulingKey> schedulingKeys(const ClusterIndex& index, const std::vector<const Pod*>& pods);

} // namespace headroom
