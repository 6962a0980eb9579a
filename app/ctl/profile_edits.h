#pragma once

#include "options/invocation.h"

namespace headroom {

// The commands that change a profile's file.

Result<int> setProfile(const Invocation& call);
Result<int> sizeProfiles(const Invocation& call);

} // namespace headroom
