#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// For a claim that no node can use as it is.
Finding explainClaim(const Inquiry& inquiry, const Obstacle& obstacle);
Finding explainVolumeZone(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                          const Obstacle& obstacle);
Finding explainVolumeLimit(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                           const Obstacle& obstacle);

} // namespace headroom
