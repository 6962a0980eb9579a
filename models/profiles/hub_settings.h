#pragma once

#include "core/hub_settings.h"
#include "profiles/resolved_profile.h"

namespace headroom {

Result<ProfilePod> profilePodOf(const ResolvedProfile& resolved, const std::string& ns);
HubSettings settingsOf(const HubConfig& config, const std::string& ns);
/// Takes the timeouts, limits and storage that these values of the chart set.
void takeLimits(HubSettings& settings, const Json& values);

} // namespace headroom
