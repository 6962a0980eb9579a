#pragma once

#include "analysis/hub/components.h"

namespace headroom {

/// What an operator should look at, most urgent first.
std::vector<Alert> findAlerts(const Analysis& analysis, const std::vector<AilingComponent>& ailing);

} // namespace headroom
