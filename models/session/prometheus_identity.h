#pragma once

#include "core/cluster_snapshot.h"
#include "metering/prometheus.h"

namespace headroom {

/// Refuses a Prometheus whose nodes are not this cluster's: its figures would stay in the history for good.
Result<void> checkIdentity(Prometheus& prometheus, const ClusterSnapshot& snapshot);

} // namespace headroom
