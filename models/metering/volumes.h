#pragma once

#include "core/usage_metrics.h"
#include "metering/prometheus.h"

namespace headroom {

// Both measure the claims that hubs and their servers have mounted. What cannot be read is left out.

std::vector<VolumeUse> queryVolumes(Prometheus& prometheus, const ClusterSnapshot& snapshot);
/// It needs `get` on `nodes/proxy`, which few accounts have.
std::vector<VolumeUse> readKubeletVolumes(ClusterClient& cluster, const ClusterSnapshot& snapshot);

} // namespace headroom
