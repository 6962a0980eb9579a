#include "stored_settings.h"

#include "options.h"
#include "reading.h"

namespace headroom {

const UserSettings& storedSettings() {
    static const UserSettings settings = [] {
        const SettingsFile file(settingsPath());
        if (!file.notice().empty()) {
            warn(file.notice());
        }
        return file.values();
    }();
    return settings;
}

void bindStoredMarks(const MarkedContext& open) {
    UserSettings bound = storedSettings();
    bindMarks(bound, open);
    if (bound != storedSettings()) {
        std::ignore = SettingsFile(settingsPath()).change([&](UserSettings& stored) { bindMarks(stored, open); });
    }
}

ContextSettings storedSettingsOf(const Context& context) {
    const auto& all = storedSettings().contexts;
    const auto own = all.find(context.id());
    return own == all.end() ? ContextSettings() : own->second;
}

} // namespace headroom
