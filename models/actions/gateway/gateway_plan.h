#pragma once

#include "actions/plan.h"

namespace headroom {

// A Gateway cluster's scheduler owns its size, and retires workers itself. Its pods and replicas are never touched.

Result<void> addGatewayScale(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const RetireRequest& request);
Result<void> addGatewayAdapt(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const BoundsRequest& request);

} // namespace headroom
