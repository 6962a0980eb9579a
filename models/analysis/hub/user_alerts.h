#pragma once

#include "analysis/cluster_view.h"

namespace headroom {

/// Runs of failed starts, servers that die of memory, starts that will time out, and disks that are nearly full.
std::vector<Alert> findUserAlerts(const ClusterView& view);

/// What has changed since a server's start was found stuck.
enum class Mending {
    None,
    ProfileChanged, ///< Its pod keeps the old settings.
    WouldFit,
};

Mending mendingOf(const Start& start, const ClusterView& view);

} // namespace headroom
