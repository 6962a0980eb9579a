#include "invocation.h"

#include "present/text_output.h"
#include "reading.h"

#include <fmt/format.h>

#include <iostream>
#include <unistd.h>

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

Result<void> Invocation::confirm() const {
    if (has("yes")) {
        return {};
    }
    printTo(stderr, "Go ahead? [y/N] ");
    std::string answer;
    std::getline(std::cin, answer);
    printTo(stderr, isatty(STDIN_FILENO) == 1 ? "" : "\n");
    return includes(Strings{"y", "yes"}, lowered(trimmed(answer)))
               ? Result<void>()
               : failure(Stage::Refused, "Nothing was changed.", "Answer y, or pass --yes, to go ahead.");
}

void Invocation::print(const std::function<Json()>& asJson, const std::function<std::string()>& asText,
                       const Strings& gaps) const {
    printTo(stdout, forTerminal(json ? printJson(asJson(), 2) + "\n" : asText()));
    std::ranges::for_each(json ? Strings() : gaps, warn);
}

} // namespace headroom
