#pragma once

#include "core/usage_metrics.h"
#include "kube/cluster_client.h"

namespace headroom {

/// Adds the CPU and memory use of nodes and pods, or why it cannot be had. What is incomplete or out of date is left
/// out.
void readMetricsApi(ClusterClient& cluster, const ClusterSnapshot& snapshot, UsageMetrics& into);

} // namespace headroom
