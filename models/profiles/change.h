#pragma once

#include "profiles/config.h"
#include "profiles/yaml/edit.h"

namespace headroom {

/// Edits to one layer, made or undone together.
struct ConfigChange {
    std::size_t layer = 0;
    YamlEdits edits;
    std::optional<Error> refusal; ///< Why a draft will not make them.
};

/// Where the profiles of this kind are Nebari's defaults, it first writes them all into the file: one that lists any
/// gets no others.
ConfigChange changeToList(const HubConfig& config, ProfileKind kind, std::size_t layer, YamlEdits edits);

inline ConfigChange changeTo(const HubConfig& config, const Profile& profile, YamlEdits edits) {
    return changeToList(config, profile.kind, profile.place.layer, profile.isServer ? YamlEdits() : std::move(edits));
}

/// The same for Nebari's default node groups.
ConfigChange changeToGroups(const HubConfig& config, YamlEdits edits);

} // namespace headroom
