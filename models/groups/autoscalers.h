#pragma once

#include "core/cluster_snapshot.h"
#include "core/node_group.h"
#include "core/object_ref.h"

namespace headroom {

/// What the cluster shows of the Cluster Autoscaler or of Karpenter.
struct Controller {
    std::optional<ObjectRef> object; ///< Its Deployment, its pod or its status ConfigMap. Absent where it is unseen.
    Settings settings;
    std::string fault; ///< Why it is adding no nodes, as a clause. Empty where nothing says so.

    /// The last value of a flag or variable; empty where it is not set.
    std::string setting(std::string_view name) const;
};

struct Autoscalers {
    Controller clusterAutoscaler;
    Controller karpenter;
    bool hasStatus = false;
    bool isStatusFresh = false;
    std::string statusGap;          ///< Why the groups' bounds and state cannot be seen, where that is so.
    std::vector<ScalingUnit> units; ///< From the status, else from the --nodes flags.
};

Autoscalers findAutoscalers(const ClusterSnapshot& snapshot);

} // namespace headroom
