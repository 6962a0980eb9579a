#include "profiles/releases.h"

#include "core/cluster_snapshot.h"

namespace headroom {

std::vector<HubRelease> findHubReleases(const ClusterSnapshot& snapshot, const std::string& ns) {
    std::vector<HubRelease> hubs;
    for (const auto& deployment : snapshot.deployments) {
        const auto labelled = [&](std::string_view key, std::string_view newerKey) {
            return labelValue(deployment->labels, deployment->labels.contains(key) ? key : newerKey);
        };
        if (labelled("component", "app.kubernetes.io/component") == "hub" && (ns.empty() || deployment->ns == ns)) {
            std::string version(after(labelled("chart", "helm.sh/chart"), "jupyterhub-"));
            // A label cannot hold a plus.
            std::ranges::replace(version, '_', '+');
            hubs.push_back({deployment->ns, deployment->name, labelled("release", "app.kubernetes.io/instance"),
                            QVersionNumber::fromString(QString::fromStdString(version)),
                            snapshot.isDump ? "" : snapshot.context,
                            version.substr(std::min(version.find_first_of("-+"), version.size()))});
        }
    }
    return hubs;
}

std::optional<HubRelease> soleHubRelease(const ClusterSnapshot& snapshot, const std::string& ns) {
    const std::vector<HubRelease> hubs = findHubReleases(snapshot, ns);
    return hubs.size() == 1 ? std::optional(hubs[0]) : std::nullopt;
}

DeployCommand deployCommand(const HubConfig& config, const std::optional<HubRelease>& hub) {
    if (config.nebari) {
        const bool isRenamed = config.layers[0].value().contains("nebari_version");
        return {{isRenamed ? "nebari" : "qhub", "deploy", "--config", config.layers[0].name()},
                "Run it with the version that the file names."};
    }
    if (config.hubs[0].isBasehub()) {
        return {{"deployer", "deploy", "CLUSTER", "HUB"},
                "These are values of 2i2c's basehub chart. Fill in the cluster and the hub."};
    }
    const Strings& prefix = config.hubs[0].prefix.steps;
    const HubRelease known = hub.value_or(HubRelease{"NAMESPACE"});
    const bool knowsVersion = prefix.empty() && !known.chartVersion.isNull();
    Strings words{"helm",
                  "upgrade",
                  known.release.empty() ? "RELEASE" : known.release,
                  prefix.empty() ? "jupyterhub/jupyterhub" : "CHART",
                  "--namespace",
                  known.ns,
                  "--version",
                  knowsVersion ? known.chartVersion.toString().toStdString() + known.versionSuffix : "VERSION"};
    // Helm would otherwise use kubectl's current context, which may be another cluster.
    if (!known.context.empty()) {
        words.insert(words.end(), {"--kube-context", known.context});
    }
    for (const YamlDocument& layer : config.layers) {
        words.insert(words.end(), {"--values", layer.name()});
    }
    return {words, "Check the release, and add each of its other values files, such as one with secrets: Helm drops "
                   "the values that it is not given."};
}

} // namespace headroom
