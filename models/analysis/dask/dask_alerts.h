#pragma once

#include "analysis/dask/dask_summary.h"

namespace headroom {

inline constexpr std::chrono::hours alertMemory{1};

/// Sets the cluster's recent events, alerts and state.
void inspectCluster(DaskSummary& cluster, const DaskPast& past, const Analysis& analysis, Time now);
std::string_view alertName(AlertCode code);

} // namespace headroom
