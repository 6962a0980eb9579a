#include "core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace headroom {
namespace {

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number number{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

} // namespace

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const auto first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return result;
}

std::string capitalised(std::string text) {
    if (!text.empty()) {
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    }
    return text;
}

Strings split(std::string_view text, std::string_view separator) {
    Strings parts;
    while (!text.empty()) {
        parts.emplace_back(before(text, separator));
        text = after(text, separator);
    }
    return parts;
}

std::string join(const Strings& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string_view after(std::string_view text, std::string_view marker) {
    const auto at = text.find(marker);
    return at == std::string_view::npos ? "" : text.substr(at + marker.size());
}

std::string_view before(std::string_view text, std::string_view marker) {
    return text.substr(0, text.find(marker));
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

std::optional<double> parseDecimal(std::string_view text) {
    const auto number = parseWhole<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<int> parseCount(std::string_view text) {
    const auto number = parseDecimal(text);
    const bool isCount = number && *number == std::floor(*number) && *number >= std::numeric_limits<int>::min() &&
                         *number <= std::numeric_limits<int>::max();
    return isCount ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const Strings& items, std::size_t most) {
    Strings shown = items;
    if (items.size() > most + 1) {
        shown.resize(most);
        shown.push_back(fmt::format("{} more", items.size() - most));
    }
    if (shown.size() < 2) {
        return join(shown, "");
    }
    const std::string last = shown.back();
    shown.pop_back();
    return join(shown, ", ") + " and " + last;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            diagonal = std::exchange(
                row[at], std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == b[at - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

std::string excerpt(std::string_view text, std::size_t most) {
    std::string line(trimmed(text));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    if (line.ends_with('.')) {
        line.pop_back();
    }
    if (line.size() <= most) {
        return line;
    }
    const auto letterAt = [&](std::size_t at) {
        constexpr unsigned continuationMask = 0xC0;
        constexpr unsigned continuationByte = 0x80;
        while (at > 0 && (static_cast<unsigned char>(line[at]) & continuationMask) == continuationByte) {
            --at;
        }
        return at;
    };
    return line.substr(0, letterAt(most / 3)) + "…" + line.substr(letterAt(line.size() - (most - most / 3)));
}

} // namespace headroom
