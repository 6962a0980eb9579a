#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a claim that no node can use as it is.
Finding explainClaim(const PodQuery& query, const Obstacle& obstacle);
Finding explainVolumeZone(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                          const Obstacle& obstacle);
Finding explainVolumeLimit(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle);

} // namespace headroom
