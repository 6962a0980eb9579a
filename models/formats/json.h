#pragma once

#include "core/labels.h"
#include "core/result.h"

#include <nlohmann/json.hpp>

namespace headroom {

using Json = nlohmann::json;

inline constexpr std::size_t nestingLimit = 200;

/// `name` and `firstLine` place an error. Its message never quotes the text, which may hold credentials.
Result<Json> parseJson(std::string_view text, std::string_view name, std::size_t firstLine = 1);
/// Null where it is not JSON.
Json jsonOrNull(std::string_view text);
/// Invalid UTF-8 is replaced. With no indent it is one line.
std::string printJson(const Json& value, int indent = -1);

/// The value at a path of keys, or null.
const Json& at(const Json& value, std::string_view key);
template <class... Keys>
const Json& at(const Json& value, std::string_view key, std::string_view next, Keys... rest) {
    return at(at(value, key), next, rest...);
}
/// The first item of a list, or null.
const Json& firstOf(const Json& value);
/// The items of a list; none for anything else.
const Json::array_t& itemsOf(const Json& value);
/// The entries of a map; none for anything else.
const Json::object_t& entriesOf(const Json& value);

/// A scalar as text; empty for anything else.
std::string textOf(const Json& value);
std::optional<int> integerOf(const Json& value);
bool isTrue(const Json& value);
Strings stringsOf(const Json& value);
Labels labelsOf(const Json& value);

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

} // namespace headroom
