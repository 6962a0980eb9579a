#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod that the scheduler has not looked at: it is gated or being deleted, or its scheduler is not running.
std::optional<Finding> diagnoseUnconsidered(const PodQuery& query, bool fitsANode);

/// For a pending pod that fits these nodes by every rule that Headroom knows.
Finding diagnoseUnplaced(const PodQuery& query, const Strings& fitsNodes);
/// Where nodes cannot be seen, all that there is to go on is what the components say.
Finding diagnoseFromEvents(const PodQuery& query);

} // namespace headroom
