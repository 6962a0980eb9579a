#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace headroom {

/// The names of an enum's values, in their order.
template <class Enum, std::size_t count>
struct EnumNames {
    std::array<std::string_view, count> names;

    std::string_view of(Enum value) const { return names.at(static_cast<std::size_t>(value)); }

    std::optional<Enum> parse(std::string_view name) const {
        const auto* known = std::ranges::find(names, name);
        return known == names.end() ? std::nullopt : std::optional(static_cast<Enum>(known - names.begin()));
    }
};

template <class Enum, class... Names>
constexpr EnumNames<Enum, sizeof...(Names)> enumNames(const Names&... names) {
    return {{std::string_view(names)...}};
}

} // namespace headroom
