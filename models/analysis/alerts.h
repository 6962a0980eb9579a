#pragma once

#include "analysis/analysis.h"

namespace headroom {

/// What an operator should look at, most urgent first.
std::vector<Alert> findAlerts(const Analysis& analysis);

} // namespace headroom
