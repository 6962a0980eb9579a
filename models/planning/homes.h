#pragma once

#include "core/cluster_snapshot.h"
#include "planning/class_plan.h"

namespace headroom {

/// The volumes that the people of a class bring, or get.
struct Homes {
    std::optional<std::string> storageClass; ///< Of a new one. Absent where users have no volume of their own.
    Strings claims;                          ///< Of the returning users.

    static Homes of(const ClassPlan& plan, const ClusterSnapshot& snapshot);
    /// The pod of one user. With no `claim`, they are new.
    Pod given(Pod pod, const std::string& claim = "") const;
};

/// Those that have a hub, or one of its servers.
std::set<std::string> hubNamespaces(const ClusterSnapshot& snapshot);

} // namespace headroom
