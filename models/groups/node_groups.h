#pragma once

#include "core/group_template.h"
#include "groups/autoscalers.h"
#include "placement/cluster_index.h"
#include "platforms/platform.h"
#include "platforms/price_book.h"

namespace headroom {

/// What is known about groups beyond the cluster's present state.
struct GroupHints {
    GroupTemplates remembered;
    GroupTemplates declared; ///< From files and the form. The last with a name wins.
    std::string customLabel; ///< Groups the nodes that no platform claims.
    Prices prices;           ///< The user's own.

    bool operator==(const GroupHints&) const = default;
};

/// Every group that has a node, or that an autoscaler, a NodePool or a file names. By name.
std::vector<NodeGroup> buildGroups(const ClusterIndex& index, const Autoscalers& autoscalers, const GroupHints& hints);

} // namespace headroom
