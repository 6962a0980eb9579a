#pragma once

#include "actions/plan.h"

namespace headroom {

Result<void> fillPlan(Plan& plan, const Planning& planning, const DrainWish& wish);
Result<void> fillPlan(Plan& plan, const Planning& planning, const CordonWish& wish);

} // namespace headroom
