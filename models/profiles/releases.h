#pragma once

#include "profiles/config.h"

namespace headroom {

struct ClusterSnapshot;

/// A JupyterHub that runs in the cluster, as its Deployment shows it.
struct HubRelease {
    std::string ns;
    std::string name = "hub"; ///< Of its Deployment, and of the Secret with its values.
    std::string release;
    QVersionNumber chartVersion;
    std::string context;       ///< Of the kubeconfig. Empty for a dump.
    std::string versionSuffix; ///< What follows the numbers of the chart's version, such as "-beta.4".
};

/// Those in `ns`, or with none given in any namespace.
std::vector<HubRelease> findHubReleases(const ClusterSnapshot& snapshot, const std::string& ns);
/// The only one, where there is no doubt which is meant.
std::optional<HubRelease> soleHubRelease(const ClusterSnapshot& snapshot, const std::string& ns);

struct DeployCommand {
    Strings words;
    std::string caution;
};

/// What is not known stands in capitals.
DeployCommand deployCommand(const HubConfig& config, const std::optional<HubRelease>& hub);

} // namespace headroom
