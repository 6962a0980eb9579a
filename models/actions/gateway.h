#pragma once

#include "actions/run.h"

namespace headroom {

// A Gateway cluster's scheduler owns its size, and retires workers itself. Its pods and replicas are never touched.

Result<void> addGatewayScale(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const RetireRequest& request);
Result<void> addGatewayAdapt(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const BoundsRequest& request);

Result<void> dryRun(ClusterClient& cluster, const GatewayStep& step, const Environment& environment);
/// Waits, with nothing changed, until the scheduler can take workers without restarting any work.
Result<void> awaitTurn(Run& run, const GatewayStep& step);
Result<void> perform(Run& run, const GatewayStep& step);

} // namespace headroom
