#pragma once

#include "profiles/yaml/path.h"

namespace headroom {

/// The maps in a profile whose keys are a fixed set.
enum class KeySet {
    Spawner,
    Gateway,
    HubProfile,
    NebariProfile,
    Choice,
    NebariProfiles,
    AwsGroup,
    GcpGroup,
    PlainGroup
};

bool isKnownKey(KeySet set, std::string_view key);
/// The known key that this one is another spelling of, or a letter or two away from. Empty for none.
std::string keyResembling(KeySet set, std::string_view key);

} // namespace headroom
