#pragma once

#include "analysis/cluster_view.h"
#include "ui/common/blocks.h"

namespace headroom::workers {

inline constexpr auto retireAction = "retire";
inline constexpr auto finishAction = "finish";
inline constexpr auto boundsAction = "bounds";
inline constexpr auto causeAction = "cause";
inline constexpr auto backAction = "back";

/// The problem of the cluster's scheduler, or else of its first pending worker. Null where it has none.
const PendingPods* firstProblem(const DaskSummary& cluster, const Analysis& analysis);

Blocks clusterBlocks(const DaskSummary& cluster, const ClusterView& view);
Blocks workerBlocks(const WorkerSummary& worker, const DaskSummary& cluster);
Blocks autoscalerBlocks(const PodAutoscaler& autoscaler);

} // namespace headroom::workers
