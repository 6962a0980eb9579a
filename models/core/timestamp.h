#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace headroom {

using Time = std::chrono::sys_seconds;
using Seconds = std::chrono::seconds;

Time currentTime();
/// Reads RFC 3339, and Go's "2024-06-26 05:17:03.137 +0000 UTC". Go's zero time is no time.
std::optional<Time> parseTime(std::string_view text);
/// RFC 3339 in UTC.
std::string formatTime(Time time);
/// "40 s", "6 min", "3 h 5 min", "4 days".
std::string formatDuration(Seconds duration);

/// Reads a duration as Go writes it: "90s", "1h30m", "1.5h".
std::optional<Seconds> parseGoDuration(std::string_view text);

} // namespace headroom
