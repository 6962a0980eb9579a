#pragma once

#include "core/timestamp.h"

namespace headroom {

/// Whether a five-field cron schedule, read in UTC, fired after `from` and no later than `to`.
/// Absent where it cannot be read.
std::optional<bool> firedBetween(std::string_view schedule, Time from, Time to);

} // namespace headroom
