#pragma once

#include "core/pod.h"

namespace headroom {

/// One combination of a profile's choices, with the pod that it makes.
struct ProfilePod {
    std::string profile;
    std::string choices; ///< Their names. Empty where it has none.
    Pod pod;
    std::optional<Seconds> startTimeout; ///< Set where the profile has its own.
    std::optional<Pod> scheduler;        ///< Of a Dask profile.
};

/// What a hub's values say about the starts of its servers. The defaults are the chart's.
struct HubSettings {
    Seconds startTimeout{300};
    Seconds httpTimeout{30};
    int concurrentSpawnLimit = 64; ///< Zero for none, as is the next.
    int activeServerLimit = 0;
    std::vector<ProfilePod> profiles;
    std::vector<ProfilePod> daskProfiles;
    std::optional<ProfilePod> server; ///< Of a hub that lists no profiles.
    /// Set where each user gets a volume of their own. Empty for the cluster's default class.
    std::optional<std::string> homeClass;

    /// The hub starts its clock before the spawner applies a profile, so a profile can only shorten it.
    Seconds timeoutOf(const ProfilePod& made) const {
        return std::min(startTimeout, made.startTimeout.value_or(startTimeout));
    }
};

/// By namespace, for the hubs whose values could be read.
using HubsSettings = std::map<std::string, std::shared_ptr<const HubSettings>, std::less<>>;

} // namespace headroom
