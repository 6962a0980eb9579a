#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// What keeps the pod off one node, the root cause first.
std::vector<Finding> diagnoseObstacles(const PodQuery& query, const GroupInfo& group, const Judged& node);

} // namespace headroom
