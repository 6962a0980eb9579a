#pragma once

#include "kube/manifest_keys.h"
#include "profiles/config.h"

namespace headroom {

/// A setting of the spawner or the gateway, or a part of one, that does not do what it says.
struct SettingFault {
    enum class Effect { SpawnerFails, PodRefused, Ignored };

    Effect effect = Effect::SpawnerFails;
    SchemaFault::Type type = SchemaFault::Type::Invalid;
    YamlPath path;
    std::string problem;
    std::string meant; ///< For an unknown key, the nearest that is known.

    std::string describe() const { return excerpt(path.describe(), 120) + " " + problem; }
};

/// Whether the setting can take this value at all. Each value that is written must pass, even if a later one wins.
std::optional<SettingFault> traitFault(const HubConfig& config, const std::string& key, const Json& value);
/// What is wrong with the parts of a pod that the setting's final value holds.
std::vector<SettingFault> fragmentFaults(const std::string& key, const Json& value);

} // namespace headroom
