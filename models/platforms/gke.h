#pragma once

#include "platforms/provisioner.h"
#include <string>

namespace headroom {

/// GKE cuts the cluster's and the pool's name once they pass 32 characters together.
inline constexpr std::size_t longestWholeGkeStem = 35;
/// "gke-CLUSTER-POOL", from the name of a node or of an instance group.
std::string gkeStem(const std::string& name);

/// Autopilot, node auto-provisioning and ComputeClasses.
Provisioners gkeProvisioners(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units);

} // namespace headroom
