#pragma once

#include "analysis/analysis.h"

#include <array>

namespace headroom {

/// The nodes by group, each filled by who holds it, with the pods that wait for each group.
struct ClusterMap {
    enum class Tenant { System, Users, Dask, Workloads, Placeholders };
    static constexpr std::size_t tenants = 5;

    struct Node {
        std::string name;
        State state;
        std::string
            resource; ///< The one that it has least of left, which `shares` are of. Empty where pods are unseen.
        std::array<double, tenants> shares{};
    };
    /// Those of one cause.
    struct Waiting {
        std::string id; ///< Of the first PendingPods.
        Cause cause = Cause::Unknown;
        Severity severity = Severity::Neutral;
        std::int64_t pods = 0;
        Strings holders;
    };
    struct Group {
        std::string name; ///< Empty for the pods that wait for no group in particular.
        std::string caption;
        State state;
        std::vector<Node> nodes;
        std::int64_t spare = 0; ///< How many more nodes it may add.
        std::vector<Waiting> waiting;
    };

    std::vector<Group> groups;
};

std::string_view tenantTitle(ClusterMap::Tenant tenant);
/// It looks at every pod, so it is not for the window's thread. `ns` filters the pods that wait.
ClusterMap mapOf(const Analysis& analysis, const std::string& ns);

} // namespace headroom
