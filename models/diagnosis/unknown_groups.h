#pragma once

#include "diagnosis/assessment.h"

namespace headroom {

struct Suspicion {
    Finding finding;
    std::string meantFor;
    Gaps gaps;
};

/// What can be said of a pod that may be meant for a group whose nodes are unknown. That group's own trouble is named
/// only where something ties the pod to it. `assessments` are those that the selector may match, best first.
/// It returns nothing where the answer for a known group stands.
std::optional<Suspicion> suspectUnknownGroups(const PodQuery& query, const std::vector<Assessment>& assessments);

} // namespace headroom
