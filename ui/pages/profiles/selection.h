#pragma once

#include "preflight/preflight.h"
#include "profiles/fields.h"

namespace headroom {

/// The profile or choice that the form edits, in a form that outlives an edit.
struct Selection {
    std::size_t profile = 0;
    std::string option;
    std::string choice;

    /// The profile itself where the choice is gone. Absent where the config has no profiles, and for a hub's one
    /// server.
    std::optional<Subject> in(const HubConfig& config) const {
        if (config.profiles.empty() || (profile >= config.profiles.size() && !config.servers.empty())) {
            return std::nullopt;
        }
        Subject subject{config, config.profiles[std::min(profile, config.profiles.size() - 1)]};
        for (const ProfileOption& each : subject.profile.options) {
            if (const auto found = std::ranges::find(each.choices, choice, &Choice::key);
                each.key == option && found != each.choices.end()) {
                subject.choice = &*found;
            }
        }
        return subject;
    }

    bool isPickOf(const ResolvedCheck& check) const {
        return std::ranges::any_of(check.resolved.picks(),
                                   [&](const Choice* each) { return each->option == option && each->key == choice; });
    }

    bool operator==(const Selection&) const = default;
};

} // namespace headroom
