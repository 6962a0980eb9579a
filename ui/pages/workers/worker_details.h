#pragma once

#include "analysis/cluster_view.h"
#include "present/document/parts.h"

namespace headroom {

Document clusterDetails(const DaskSummary& cluster, const ClusterView& view);
Document workerDetails(const WorkerSummary& worker, const DaskSummary& cluster);
Document autoscalerDetails(const PodAutoscaler& autoscaler);

} // namespace headroom
