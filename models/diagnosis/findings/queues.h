#pragma once

#include "diagnosis/findings/admission.h"

namespace headroom {

/// For a gated pod whose Kueue Workload is seen.
std::optional<Finding> diagnoseQueued(const PodQuery& query);
/// One for each job that Kueue keeps suspended.
std::vector<Podless> findQueuedJobs(const ClusterModel& model);

} // namespace headroom
