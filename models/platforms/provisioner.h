#pragma once

#include "core/cluster_snapshot.h"
#include "core/node_group.h"

namespace headroom {

/// Something that makes nodes to suit pending pods, in sizes that Headroom cannot know.
struct Provisioner {
    std::string name;
    bool isUnderstood = false; ///< It is known to be at work, and to serve the pods that `mayServe` takes.
    /// Whether it could make a node that the pod selects.
    std::function<bool(const PodRequirements&)> mayServe;
    /// Whether its cloud has such a machine at all. Unset where that cannot be told.
    std::function<bool(const PodRequirements&)> hasMachineFor;
    Provider provider = Provider::None;
};

using Provisioners = std::vector<Provisioner>;

/// Those of every platform, and any other that runs in the cluster.
Provisioners findProvisioners(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units);

} // namespace headroom
