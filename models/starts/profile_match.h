#pragma once

#include "core/hub_settings.h"

namespace headroom {

/// Nothing on a pod names its profile. These are the combinations that make such a pod: one, several or none.
std::vector<const ProfilePod*> profilesMaking(const Pod& pod, const HubSettings& hub);

} // namespace headroom
