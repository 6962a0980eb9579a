#pragma once

#include "history/settings_file.h"
#include "kubeconfig/kubeconfig.h"

namespace headroom {

/// What the window has stored. The first call reads the file, and warns of any fault in it.
const UserSettings& storedSettings();
ContextSettings storedSettingsOf(const Context& context);

} // namespace headroom
