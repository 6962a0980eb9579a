#pragma once

#include "core/cluster_snapshot.h"
#include "history/sample_store.h"

namespace headroom {

/// The last day of a cluster's vitals.
struct Trends {
    Trend pendingPods;
    Trend failedStarts;
    Trend users;
    Trend gpus;
    Trend cost;

    bool operator==(const Trends&) const = default;
};

/// They are empty where the history cannot be read.
Trends readTrends(const std::string& database, const ClusterSnapshot& snapshot);

} // namespace headroom
