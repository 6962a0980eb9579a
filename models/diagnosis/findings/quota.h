#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod that does not exist yet: the quota of its namespace that would refuse it.
std::optional<Finding> diagnoseQuota(const PodQuery& query);

/// What the pod takes of a quota, under each name that a quota may give it.
Resources quotaUsageOf(const Pod& pod);
/// The first quota of the namespace that has no room for so much more.
std::optional<Finding> quotaAgainst(const ClusterSnapshot& snapshot, const std::string& ns, const Resources& usage);

/// How many of so many such pods the quotas admit.
std::int64_t replicasAdmitted(const ClusterSnapshot& snapshot, const Pod& pod, std::int64_t replicas);

/// For the API server's word that a quota refused a controller's pod. Absent where it would not refuse it again.
std::optional<Finding> diagnoseQuotaRefusal(const ClusterSnapshot& snapshot, const std::string& ns,
                                            const Owner& controller, std::string_view message);

} // namespace headroom
