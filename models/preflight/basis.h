#pragma once

#include "diagnosis/cluster_model.h"
#include "profiles/config.h"

namespace headroom {

/// The node groups that profiles are judged against.
struct Basis {
    enum class Source {
        Cluster,
        Files,
        InstanceTypes, ///< Only the machine types that selectors name, with nothing known but their sizes.
    };

    Source source = Source::Files;
    ClusterModel model;
    std::string title; ///< Completes "judged against …".
    Strings notes;

    /// The default of both programs. Only a Nebari config that is still to be deployed is judged against its own
    /// groups.
    static bool defaultsToCluster(const HubConfig& config, bool isDeployed);
    /// Against the cluster where that is wanted and there is one, and otherwise against the files.
    static Basis of(const HubConfig& config, const ClusterModel* cluster, GroupTemplates declared, bool wantsCluster);
    /// A Nebari config's groups are added to the cluster's, as with --groups.
    static Basis ofCluster(const ClusterModel& cluster, const HubConfig& config);
    /// The config's own groups and those `declared`; with neither, the instance types.
    static Basis ofFiles(const HubConfig& config, GroupTemplates declared);
};

} // namespace headroom
