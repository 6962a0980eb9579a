#pragma once

#include "preflight/profile_finding.h"
#include "profiles/spawn.h"

namespace headroom {

/// What could make the real pod another than the one worked out: Python, a missing layer, an unknown version.
ProfileFindings gapsAbout(const ResolvedProfile& resolved, const std::string& ns);
/// The combinations of a profile that were not judged.
ProfileFindings gapsAbout(const HubConfig& config, const Profile& profile);
/// What is assumed about the layers that are not open.
Strings notesOnLayers(const HubConfig& config);

} // namespace headroom
