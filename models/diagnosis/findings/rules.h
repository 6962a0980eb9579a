#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// For a pod whose selector no group matches.
Finding explainSelector(const Inquiry& inquiry);
Finding explainTaints(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host, const Taints& taints);
/// For a node that is cordoned, or has a taint that marks a passing state.
Finding explainUnavailable(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host);
/// For host ports, pod affinity and topology spread.
Finding explainNeighbours(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                          const Obstacle& obstacle);

} // namespace headroom
