#pragma once

#include "actions/plan.h"

namespace headroom {

Result<void> fillPlan(Plan& plan, const Planning& planning, const DrainRequest& request);
Result<void> fillPlan(Plan& plan, const Planning& planning, const CordonRequest& request);

} // namespace headroom
