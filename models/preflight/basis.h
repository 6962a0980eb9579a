#pragma once

#include "diagnosis/cluster_model.h"
#include "profiles/config.h"

namespace headroom {

/// The node groups that profiles are judged against. Both programs take the cluster wherever one is in view.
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
    bool mayLackGroups = false; ///< A file shows only some of the groups.

    /// A Nebari config's groups are added to the cluster's, as with --groups.
    static Basis ofCluster(const ClusterModel& cluster, const HubConfig& config);
    /// The config's own groups and those `declared`; with neither, the instance types.
    static Basis ofFiles(const HubConfig& config, GroupTemplates declared, const Prices& prices = {});
};

} // namespace headroom
