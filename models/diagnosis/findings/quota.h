#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod that does not exist yet: the quota of its namespace that would refuse it.
std::optional<Finding> diagnoseQuota(const PodQuery& query);

/// How many of so many such pods the quotas admit.
std::int64_t replicasAdmitted(const ClusterSnapshot& snapshot, const Pod& pod, std::int64_t replicas);

/// A controller that cannot create its pod, so that nothing is pending.
struct QuotaRefusal {
    const Event* event = nullptr;
    Finding finding;
};

/// One for each controller whose last attempt a quota refused, and would refuse again.
std::vector<QuotaRefusal> findQuotaRefusals(const ClusterModel& model);

} // namespace headroom
