#include "options/invocation.h"

#include <fmt/format.h>

namespace headroom {

Result<std::optional<int>> Invocation::count(std::string_view flag, int least) const {
    const auto number = parseCount(value(flag));
    if (has(flag) && number < least) {
        return failure(Stage::Usage, fmt::format("--{} cannot be \"{}\".", flag, value(flag)),
                       fmt::format("Give a whole number, {} or more.", least));
    }
    return number;
}

Result<Seconds> Invocation::duration(std::string_view flag, Seconds otherwise) const {
    static const std::map<char, Seconds> units{
        {'s', Seconds(1)}, {'m', std::chrono::minutes(1)}, {'h', std::chrono::hours(1)}, {'d', std::chrono::days(1)}};
    const std::string text = value(flag);
    const bool hasUnit = !text.empty() && units.contains(text.back());
    const auto number = parseCount(hasUnit ? text.substr(0, text.size() - 1) : text);
    const Seconds length = number.value_or(0) * (hasUnit ? units.at(text.back()) : Seconds(1));
    if (has(flag) && (length <= Seconds(0) || length > std::chrono::years(1))) {
        return failure(Stage::Usage, fmt::format("--{} cannot be \"{}\".", flag, text),
                       "Give a time of up to a year, such as 90s, 10m, 6h or 7d.");
    }
    return has(flag) ? length : otherwise;
}

} // namespace headroom
