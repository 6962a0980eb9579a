#pragma once

#include "kube/cluster_client.h"
#include "profiles/hub_settings.h"
#include "profiles/releases.h"

namespace headroom {

/// Gets the hub's Secret, and Nebari's where there are any, and returns what they say about profiles as a config file
/// would spell it. Only named keys are taken, and no value of an environment variable.
Result<ConfigText> readDeployed(ClusterClient& cluster, const HubRelease& hub);
/// From the same Secrets. It has no profiles where those cannot be read.
Result<HubSettings> readHubSettings(ClusterClient& cluster, const HubRelease& hub);

/// With the value of each environment variable hidden.
Json withoutEnvironment(Json value);

} // namespace headroom
