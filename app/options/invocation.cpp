#include "options/invocation.h"

#include <fmt/format.h>

namespace headroom {

std::optional<Seconds> parseFlagDuration(std::string_view text) {
    const bool isDays = text.ends_with('d');
    if (const auto number = parseCount(isDays ? text.substr(0, text.size() - 1) : text)) {
        return *number * (isDays ? Seconds(std::chrono::days(1)) : Seconds(1));
    }
    return parseGoDuration(text);
}

Result<std::optional<int>> Invocation::count(std::string_view flag, int least) const {
    const auto number = parseCount(value(flag));
    if (has(flag) && number < least) {
        return failure(Stage::Usage, fmt::format("--{} cannot be \"{}\".", flag, value(flag)),
                       fmt::format("Give a whole number, {} or more.", least));
    }
    return number;
}

Result<Seconds> Invocation::duration(std::string_view flag, Seconds otherwise) const {
    const std::string text = value(flag);
    const Seconds length = parseFlagDuration(text).value_or(Seconds(0));
    if (has(flag) && (length <= Seconds(0) || length > std::chrono::years(1))) {
        return failure(Stage::Usage, fmt::format("--{} cannot be \"{}\".", flag, text),
                       "Give a time of up to a year, such as 90s, 10m, 1h30m or 7d.");
    }
    return has(flag) ? length : otherwise;
}

} // namespace headroom
