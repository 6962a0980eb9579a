#pragma once

#include "analysis/cost/cost_summary.h"

namespace headroom {

/// Quiet GPUs that pods hold, idle Dask clusters and empty nodes, costliest first. Nothing is listed twice.
/// `costs` has its accounts and GPUs.
std::vector<IdleItem> findIdle(const ClusterView& view, const CostSummary& costs, const Pricing& pricing);

} // namespace headroom
