#pragma once

#include "core/pod.h"

namespace headroom {

/// One combination of a profile's choices, with the pod that it makes.
struct ProfilePod {
    std::string profile;
    std::string choices; ///< Their names. Empty where it has none.
    Pod pod;
    std::optional<Seconds> startTimeout; ///< Set where the profile has its own.
};

/// What a hub's values say about the starts of its servers. The defaults are the chart's.
struct HubSettings {
    Seconds startTimeout{300};
    Seconds httpTimeout{30};
    int concurrentSpawnLimit = 64; ///< Zero for none, as is the next.
    int activeServerLimit = 0;
    std::vector<ProfilePod> profiles;
};

/// By namespace, for the hubs whose values could be read.
using HubsSettings = std::map<std::string, std::shared_ptr<const HubSettings>, std::less<>>;

} // namespace headroom
