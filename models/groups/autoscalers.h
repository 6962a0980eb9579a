#pragma once

#include "core/cluster_snapshot.h"
#include "core/node_group.h"
#include "core/object_ref.h"
#include "platforms/provisioner.h"

namespace headroom {

/// What the cluster shows of the Cluster Autoscaler or of Karpenter.
struct Controller {
    std::optional<ObjectRef> object; ///< Its Deployment, its pod or its status ConfigMap. Absent where it is unseen.
    Settings settings;
    std::string fault; ///< Why it is adding no nodes, as a clause. Empty where nothing says so.
    bool isScaledToZero = false;
    bool isRetired = false;     ///< It is scaled to 0, and the other of the two works.
    bool findsNoGroups = false; ///< That is its fault.
    std::optional<int> minorVersion;

    /// The last value of a flag or variable; empty where it is not set.
    std::string setting(std::string_view name) const;
    /// The Cluster Autoscaler ignores pods of a lower priority.
    int priorityCutoff() const;
};

struct Autoscalers {
    Controller clusterAutoscaler;
    Controller karpenter;
    bool hasStatus = false;
    bool isStatusFresh = false;
    std::string statusGap;          ///< Why the groups' bounds and state cannot be seen, where that is so.
    std::vector<ScalingUnit> units; ///< From the status, else from the --nodes flags.
    Provisioners provisioners;

    /// The one that grows this group.
    const Controller& controllerOf(const NodeGroup& group) const;
};

Autoscalers findAutoscalers(const ClusterSnapshot& snapshot);

} // namespace headroom
