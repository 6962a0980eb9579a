#pragma once

#include "profiles/config.h"

namespace headroom::readers {

bool isNebariConfig(const Json& document);
Result<HubConfig> readNebari(const YamlDocument& document);
/// Nebari's own profiles of this kind, as a file would spell them.
Json builtInProfiles(ProfileKind kind);

/// Fills in a config that has only its layers.
Result<HubConfig> readHelmValues(HubConfig config, const HubHints& hints);
/// Where a layer keeps the values of the hub at `prefix`. A subchart's own values file has a shorter prefix.
std::optional<YamlPath> prefixIn(const std::vector<YamlDocument>& layers, std::size_t layer, const YamlPath& prefix);
/// Where each layer, in their order, writes the value that stands at `place`. Several do only for a map of profiles.
std::vector<Place> placesInLayers(const HubConfig& config, std::size_t hub, const Place& place);
/// Helm's rule: maps merge, and all else replaces.
void mergeLayer(Json& values, const Json& layer);

void addLabProfiles(HubConfig& config, std::size_t hub, const Json& list, const Place& place, bool isBuiltIn = false);

} // namespace headroom::readers
