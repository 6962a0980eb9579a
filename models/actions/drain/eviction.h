#pragma once

#include "actions/run.h"

namespace headroom {

/// The pods that a drain is about: the node's own come and go with it.
Result<Records<Pod>> readGuests(ClusterClient& cluster, const std::string& node);

Result<void> dryRun(ClusterClient& cluster, const EvictStep& step, const Environment& environment);
Result<void> perform(Run& run, const EvictStep& step);

} // namespace headroom
