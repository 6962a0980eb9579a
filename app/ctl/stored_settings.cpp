#include "ctl/stored_settings.h"

#include "ctl/terminal.h"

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

} // namespace headroom
