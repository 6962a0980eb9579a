#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// Puts what keeps the pod off one node into words, the root cause first.
Findings explainObstacles(const Inquiry& inquiry, const SurveyedGroup& group, const Judged& node);

} // namespace headroom
