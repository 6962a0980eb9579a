#pragma once

namespace headroom {

/// Most urgent first.
enum class Severity { Critical, Warning, Unknown, Progress, Good, Neutral };

} // namespace headroom
