#pragma once

#include "core/hub_settings.h"
#include "profiles/config.h"

namespace headroom {

HubSettings settingsOf(const HubConfig& config, const std::string& ns);
/// Takes the timeouts and limits that these values of the chart set.
void takeLimits(HubSettings& settings, const Json& values);

} // namespace headroom
