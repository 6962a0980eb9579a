#pragma once

#include "actions/retire/lull.h"

namespace headroom {

/// The name of the Secret with the cluster's token.
std::string gatewaySecretOf(const ObjectRef& cluster);
bool fitsHeader(std::string_view token);
/// Those whose pods have not started.
Strings pendingWorkersOf(const DaskLayout& layout);
Result<Identity> readGatewayWorkers(ClusterClient& cluster, const DaskLayout& layout);
/// What would restart if the scheduler kept only so many of its workers.
Result<WorkInFlight> workBeyond(SchedulerClient& scheduler, const ConnectedWorkers& workers, int keep);

Result<void> dryRun(ClusterClient& cluster, const GatewayStep& step, const Environment& environment);
/// Waits, with nothing changed, until the scheduler can take workers without restarting any work.
Result<void> awaitTurn(Run& run, const GatewayStep& step);
Result<void> perform(Run& run, const GatewayStep& step);

} // namespace headroom
