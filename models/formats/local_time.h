#pragma once

#include "core/result.h"
#include "core/timestamp.h"

namespace headroom {

/// Reads a time as a person types it, in this computer's zone unless it names one: "08:30", which is the next such
/// time, "tomorrow 8:30", "mon 08:30", "2026-03-03 08:30", or RFC 3339.
Result<Time> parseLocalTime(std::string_view text, Time now);

// Days and months are those of this computer's zone, so a day may have 23 or 25 hours.

Time startOfDay(Time time, int daysLater = 0);
Time startOfMonth(Time time, int monthsLater = 0);
/// Reads "2026-03-16", and gives the start of that day.
std::optional<Time> parseDay(std::string_view text);
/// Reads "2026-11", "11/2026", "Nov 2026" or "November 2026", and gives the start of that month.
std::optional<Time> parseMonth(std::string_view text);
/// In English, by one of QDateTime's patterns, such as "d MMM".
std::string localText(Time time, std::string_view pattern);

} // namespace headroom
