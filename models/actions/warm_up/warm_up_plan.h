#pragma once

#include "actions/plan.h"

namespace headroom {

Result<void> fillPlan(Plan& plan, const Planning& planning, const WarmUpRequest& request);
Result<void> fillPlan(Plan& plan, const Planning& planning, const EndWarmUpRequest& request);

} // namespace headroom
