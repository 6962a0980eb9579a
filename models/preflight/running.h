#pragma once

#include "preflight/preflight.h"

namespace headroom {

/// The running workers of this profile whose nodes are not those that it names.
ProfileFindings misplacedWorkers(const HubConfig& config, const Profile& profile, const ClusterModel& cluster);

} // namespace headroom
