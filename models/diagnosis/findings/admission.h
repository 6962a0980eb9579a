#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// A controller that has no pod to be pending: the API server refuses it, or a queue holds it back.
struct Podless {
    Owner controller;
    std::string ns;
    Time since;
    Finding finding;
    std::vector<const Event*> events;
};

/// One for each controller whose last attempt to create a pod was refused, and would be again.
std::vector<Podless> findRefusedControllers(const ClusterModel& model);
/// The refusal that stands for this DaemonSet, or null.
const Event* standingRefusal(const ClusterModel& model, const Workload& daemonSet);
/// For a pod that does not exist yet: the LimitRange or quota that would refuse it.
std::optional<Finding> diagnoseAdmission(const PodQuery& query);

} // namespace headroom
