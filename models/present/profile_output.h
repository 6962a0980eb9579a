#pragma once

#include "preflight/preflight.h"
#include "profiles/drift.h"

namespace headroom {

// docs/command-line.md lists the JSON keys.

Json profileListJson(const HubConfig& config);
std::string profileListText(const HubConfig& config);
Json preflightJson(const Preflight& preflight);
std::string preflightText(const Preflight& preflight);
Json driftJson(const std::vector<Drift>& drift);
std::string driftText(const std::vector<Drift>& drift);

} // namespace headroom
