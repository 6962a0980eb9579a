#pragma once

#include "analysis/analysis.h"

namespace headroom {

State stateOf(const GroupInfo& group, const ClusterModel& model);
State stateOf(const Node& node);
State stateOf(const GpuPool& pool);
State stateOf(const PodAutoscaler& autoscaler);

} // namespace headroom
