#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a resource claim that no node can serve as it is.
Finding diagnoseDeviceClaim(const PodQuery& query, const Obstacle& obstacle);
Finding diagnoseDevices(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                        const Obstacle& obstacle);

} // namespace headroom
