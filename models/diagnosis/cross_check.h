#pragma once

#include "diagnosis/assessment.h"

namespace headroom {

/// Holds the arithmetic's verdict against what the cluster itself shows, and replaces or weakens it where the two
/// disagree. `assessments` are of the groups that the pod's selector may match.
void crossCheck(const PodQuery& query, const std::vector<Assessment>& assessments, Diagnosis& diagnosis);

} // namespace headroom
