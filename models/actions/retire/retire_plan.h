#pragma once

#include "actions/plan.h"

namespace headroom {

/// Adds the retirement of an operator cluster's workers. With bounds, it also retires those beyond the maximum,
/// and sets them.
Result<void> addRetirement(Plan& plan, ClusterClient& cluster, const DaskLayout& layout, const RetireRequest& request,
                           std::optional<int> min = {}, std::optional<int> max = {});
Result<void> fillPlan(Plan& plan, const Planning& planning, const RetireRequest& request);

} // namespace headroom
