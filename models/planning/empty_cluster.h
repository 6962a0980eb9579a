#pragma once

#include "diagnosis/cluster_model.h"

namespace headroom {

/// The cluster once its servers and Dask clusters have gone, and its autoscalers have removed the nodes that they may.
ClusterModel withoutUsers(const ClusterModel& model);

} // namespace headroom
