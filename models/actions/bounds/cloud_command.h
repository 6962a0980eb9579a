#pragma once

#include "actions/run.h"

namespace headroom {

Result<void> dryRun(ClusterClient& cluster, const CommandStep& step, const Environment& environment);
Result<void> perform(Run& run, const CommandStep& step);

} // namespace headroom
