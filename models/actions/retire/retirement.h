#pragma once

#include "actions/run.h"
#include "actions/writes.h"

namespace headroom {

Result<void> dryRun(ClusterClient& cluster, const RetireStep& step, const Environment& environment);
/// Waits, with nothing changed, until the workers can go without restarting any work.
Result<void> awaitTurn(Run& run, const RetireStep& step);
/// Records its intent, holds the autoscaler, evacuates, sets replicas and bounds, releases, and clears the record.
/// Cut off anywhere, it has lost nothing, and the record lets a later run finish.
Result<void> perform(Run& run, const RetireStep& step);

} // namespace headroom
