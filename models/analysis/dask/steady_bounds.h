#pragma once

#include "analysis/dask/dask_summary.h"

namespace headroom {

/// From the scalings of its last hour. Absent where they show no level that demand keeps returning to.
std::optional<SteadyBounds> suggestBounds(const DaskSummary& cluster, const Analysis& analysis, Time now);
/// As sentences, with no full stop at the end.
std::string describe(const SteadyBounds& bounds);

} // namespace headroom
