#pragma once

#include "actions/run.h"
#include "actions/writes.h"

namespace headroom {

Result<void> fillPlan(Plan& plan, const Planning& planning, const DrainWish& wish);
Result<void> fillPlan(Plan& plan, const Planning& planning, const UncordonWish& wish);

Result<void> rehearse(ClusterClient& cluster, const EvictStep& step, const Environment& environment);
Result<void> perform(Run& run, const EvictStep& step);

} // namespace headroom
