#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a claim that no node can use as it is.
Finding diagnoseClaim(const PodQuery& query, const Obstacle& obstacle);
/// For an unbound claim whose class's provisioner fails, or does not run.
std::optional<Finding> diagnoseProvisioning(const PodQuery& query);
Finding diagnoseVolumeZone(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle);
Finding diagnoseVolumeLimit(const GroupInfo& group, const NodeInfo& nodeInfo, const Obstacle& obstacle);

} // namespace headroom
