#pragma once

#include "diagnosis/cluster_model.h"

namespace headroom {

struct Blocker {
    std::string object; ///< "Pod hub/jupyter-ana", "PodDisruptionBudget hub/hub".
    std::string reason;
};

/// Why a node has not been removed.
struct ScaleDownStatus {
    std::string summary;
    std::vector<Blocker> blockers;
};

ScaleDownStatus whyStillUp(const ClusterModel& model, const GroupInfo& group, const NodeInfo& nodeInfo);

} // namespace headroom
