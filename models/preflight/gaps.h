#pragma once

#include "preflight/profile_finding.h"
#include "profiles/spawn.h"

namespace headroom {

/// What could make the real pod another than the one worked out: Python, or an unknown version.
ProfileFindings gapsAbout(const ResolvedProfile& resolved, const std::string& ns);
/// The combinations of a profile that were not judged.
ProfileFindings gapsAbout(const HubConfig& config, const Profile& profile);
/// Whether the files hold all that makes the hub's pods, and no Python in them knows this setting.
bool isWhollyInView(const HubConfig& config, const Hub& hub, std::string_view setting);
/// For a hub that may lack layers.
ProfileFinding gapAboutLayers(const HubConfig& config, const Hub& hub);

} // namespace headroom
