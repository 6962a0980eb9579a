#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace headroom {

using Strings = std::vector<std::string>;

bool contains(std::string_view text, std::string_view part);
std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
std::string capitalised(std::string text);
Strings split(std::string_view text, std::string_view separator);
std::string join(const Strings& parts, std::string_view separator);

/// The text after the first `marker`, or nothing where it is absent.
std::string_view after(std::string_view text, std::string_view marker);
/// The text before the first `marker`, or all of it where it is absent.
std::string_view before(std::string_view text, std::string_view marker);

std::optional<std::int64_t> parseInteger(std::string_view text);
std::optional<double> parseDecimal(std::string_view text);
/// A whole number that fits an int. "3.0" is one, as tools that know only floats write it.
std::optional<int> parseCount(std::string_view text);

/// How many letters must be added, removed or changed to turn one text into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// "1 pod", "3 pods".
std::string counted(std::int64_t count, std::string_view noun);
/// "a", "a and b", "a, b, c and 2 more".
std::string listed(const Strings& items, std::size_t most = 3);
/// Foreign text made fit to quote inside a sentence: one line, bounded, with no full stop. A long one loses its middle,
/// as the cause of an error stands at its end.
std::string excerpt(std::string_view text, std::size_t most = 400);

template <class Range, class Value>
bool includes(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <class T>
void appendUnique(std::vector<T>& items, const std::type_identity_t<T>& item) {
    if (!includes(items, item)) {
        items.push_back(item);
    }
}

} // namespace headroom
