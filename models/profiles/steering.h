#pragma once

#include "core/pod.h"
#include "profiles/change.h"
#include "profiles/resolved_profile.h"

namespace headroom {

/// Which stratum gets a setting: the one that writes it now, else the profile; or the last, whichever writes it.
enum class Level { Writer, Top };

/// The edits that turn a pod's selector, tolerations and requests from `from` into `to`. It fails where the two
/// differ in something else, or the edits would have no effect.
Result<ConfigChange> steer(const ResolvedProfile& resolved, Role role, const PodRequirements& from,
                           const PodRequirements& to, Level level = Level::Writer);

} // namespace headroom
