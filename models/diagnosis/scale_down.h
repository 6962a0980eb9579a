#pragma once

#include "diagnosis/survey.h"

namespace headroom {

struct Blocker {
    std::string object; ///< "Pod hub/jupyter-ana", "PodDisruptionBudget hub/hub".
    std::string reason;
};

/// Why a node has not been removed.
struct Retention {
    std::string summary;
    std::vector<Blocker> blockers;
};

Retention whyStillUp(const Survey& survey, const SurveyedGroup& group, const Host& host);

} // namespace headroom
