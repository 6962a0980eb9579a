#pragma once

#include "core/usage_metrics.h"
#include "formats/json.h"
#include "kube/field.h"

namespace headroom {

// Measured use, in the form that a snapshot's header keeps.

Json storedUsageJson(const UsageMetrics& reading);
/// Throws BadField.
UsageMetrics storedUsageOf(Field use);

} // namespace headroom
