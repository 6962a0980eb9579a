#pragma once

#include "settings/read_only.h"

namespace headroom {

/// What the window has stored. The first call reads the file, and warns of any fault in it.
const UserSettings& storedSettings();
/// Records the server of each read-only mark that lacks it. Where that cannot be saved, the marks still hold.
void bindStoredMarks(const MarkedContext& open);

} // namespace headroom
