#pragma once

#include "core/result.h"
#include "core/timestamp.h"

namespace headroom {

/// Reads a time as a person types it, in this computer's zone unless it names one: "08:30", which is the next such
/// time, "tomorrow 8:30", "mon 08:30", "2026-03-03 08:30", or RFC 3339.
Result<Time> parseLocalTime(std::string_view text, Time now);

} // namespace headroom
