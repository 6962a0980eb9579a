#pragma once

#include "analysis/cluster_view.h"

namespace headroom {

inline constexpr std::chrono::hours alertMemory{1};

/// Sets each cluster's recent marks, flags and state, and adds the flags to what needs attention.
void raiseDaskAlerts(ClusterView& view, const DaskEvents& events);
std::string_view alertName(AlertCode code);

} // namespace headroom
