#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// Puts what keeps the pod off one node into words, the root cause first.
Findings explainObstacles(const PodQuery& query, const GroupInfo& group, const Judged& node);

} // namespace headroom
