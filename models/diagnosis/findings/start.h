#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// For a pod that has a node and is not yet running.
Finding diagnoseStart(const PodQuery& query);

/// What keeps a placed pod from running, in the kubelet's words.
struct StartFault {
    std::string container; ///< Empty where it is from a warning about the pod.
    std::string reason;
    std::string message;
    const KnownError* known = nullptr;
};

bool isPullFailure(std::string_view reason);
StartFault faultFrom(const std::string& container, const std::string& reason, const std::string& message);
/// Of the warnings since the pod last got further, the most specific: a mount that times out hides why it does.
std::optional<StartFault> standingWarning(const std::vector<const Event*>& events);
/// `events` are the pod's, newest first.
std::optional<StartFault> startFaultOf(const Pod& pod, const std::vector<const Event*>& events);

/// For a pod that never ran, and of which only these events are left.
Finding diagnoseGone(const std::vector<const Event*>& events);

} // namespace headroom
