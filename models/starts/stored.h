#pragma once

#include "core/resources.h"
#include "core/timestamp.h"
#include "formats/json.h"

#include <variant>

/// Values as JSON that later releases can read. Members, enumerators and alternatives go by name, a member at its
/// default is left out, and whatever cannot be read keeps its default. A name that has been released never changes.
namespace headroom::storage {

template <class T>
struct Stored {
    static Json write(const T& value) { return value; }
    static void read(const Json& json, T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
            value = textOf(json);
        } else if (json.is_number() || (json.is_boolean() && std::is_same_v<T, bool>)) {
            value = json.is_boolean() ? T(json == true) : static_cast<T>(json.get<double>());
        }
    }
};

template <class T>
Json toJson(const T& value) {
    return Stored<T>::write(value);
}

template <class T>
void fromJson(const Json& json, T& value) {
    if (!json.is_null()) {
        Stored<T>::read(json, value);
    }
}

/// Completes a Stored<T> that lists its members.
template <class T>
struct StoredMembers {
    static const Strings& keys() {
        static const Strings all = split(Stored<T>::members, ", ");
        return all;
    }
    /// Each member's default.
    static const Json& defaults() {
        static const Json all = std::apply([](const auto&... each) { return Json::array({toJson(each)...}); },
                                           Stored<T>::tie(static_cast<const T&>(T())));
        return all;
    }
    static Json write(const T& value) {
        Json json = Json::object();
        std::size_t index = 0;
        [[maybe_unused]] const auto put = [&](Json member) {
            if (member != defaults()[index]) {
                json[keys()[index]] = std::move(member);
            }
            ++index;
        };
        std::apply([&](const auto&... each) { (put(toJson(each)), ...); }, Stored<T>::tie(value));
        return json;
    }
    static void read(const Json& json, T& value) {
        [[maybe_unused]] auto key = keys().begin();
        [[maybe_unused]] const auto take = [&]<class Member>(Member& member) {
            if (const auto found = json.find(*key++); found != json.end()) {
                Stored<Member>::read(*found, member);
            }
        };
        std::apply([&](auto&... each) { (take(each), ...); }, Stored<T>::tie(value));
    }
};

template <class Enum>
struct StoredEnumerators {
    static const Strings& keys() {
        static const Strings all = split(Stored<Enum>::enumerators, ", ");
        return all;
    }
    static Json write(Enum value) {
        const auto index = static_cast<std::size_t>(value);
        return index < keys().size() ? Json(keys()[index]) : Json();
    }
    static void read(const Json& json, Enum& value) {
        if (const auto found = std::ranges::find(keys(), textOf(json)); found != keys().end()) {
            value = static_cast<Enum>(found - keys().begin());
        }
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): C++20 has no other way to a member's name.

/// It does not compile unless it lists every member.
#define STORED(Type, ...)                                                                                              \
    template <>                                                                                                        \
    struct Stored<Type> : StoredMembers<Type> {                                                                        \
        static constexpr std::string_view typeName = #Type;                                                            \
        static constexpr std::string_view members = #__VA_ARGS__;                                                      \
        static auto tie(auto& whole) {                                                                                 \
            auto& [__VA_ARGS__] = whole;                                                                               \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
    };

#define STORED_EMPTY(Type)                                                                                             \
    template <>                                                                                                        \
    struct Stored<Type> {                                                                                              \
        static_assert(std::is_empty_v<Type>);                                                                          \
        static constexpr std::string_view typeName = #Type;                                                            \
        static Json write(const Type& /*value*/) { return Json::object(); }                                            \
        static void read(const Json& /*json*/, Type& /*value*/) {}                                                     \
    };

/// It does not compile unless they are in their order.
#define STORED_ENUM(Type, ...)                                                                                         \
    template <>                                                                                                        \
    struct Stored<Type> : StoredEnumerators<Type> {                                                                    \
        static constexpr std::string_view enumerators = #__VA_ARGS__;                                                  \
        static_assert([] {                                                                                             \
            using enum Type;                                                                                           \
            int index = 0;                                                                                             \
            return std::ranges::all_of(std::array{__VA_ARGS__},                                                        \
                                       [&](Type each) { return static_cast<int>(each) == index++; });                  \
        }());                                                                                                          \
    };

// NOLINTEND(bugprone-macro-parentheses)

template <>
struct Stored<Seconds> {
    static Json write(Seconds value) { return value.count(); }
    static void read(const Json& json, Seconds& value) {
        value = Seconds(json.is_number_integer() ? json.get<std::int64_t>() : 0);
    }
};

template <>
struct Stored<Time> {
    static Json write(Time value) { return toJson(value.time_since_epoch()); }
    static void read(const Json& json, Time& value) {
        Seconds count{0};
        fromJson(json, count);
        value = Time(count);
    }
};

template <>
struct Stored<Quantity> {
    static Json write(Quantity value) { return value.asCount(); }
    static void read(const Json& json, Quantity& value) { value = Quantity::parse(textOf(json)).value_or(Quantity()); }
};

template <>
struct Stored<Resources> {
    static Json write(const Resources& amounts) {
        Json json = Json::object();
        std::ranges::for_each(amounts, [&](const auto& each) { json[each.first] = toJson(each.second); });
        return json;
    }
    static void read(const Json& json, Resources& amounts) {
        for (const auto& [name, text] : labelsOf(json)) {
            amounts.set(name, Quantity::parse(text).value_or(Quantity()));
        }
    }
};

template <>
struct Stored<Labels> {
    static Json write(const Labels& labels) { return labels; }
    static void read(const Json& json, Labels& labels) { labels = labelsOf(json); }
};

template <class T>
struct Stored<std::optional<T>> {
    static Json write(const std::optional<T>& value) { return value ? toJson(*value) : Json(); }
    static void read(const Json& json, std::optional<T>& value) {
        value.reset();
        if (!json.is_null()) {
            value = T();
            fromJson(json, *value);
        }
    }
};

template <class T>
struct Stored<std::vector<T>> {
    static Json write(const std::vector<T>& items) {
        Json json = Json::array();
        std::ranges::for_each(items, [&](const T& each) { json.push_back(toJson(each)); });
        return json;
    }
    static void read(const Json& json, std::vector<T>& items) {
        std::ranges::for_each(itemsOf(json), [&](const Json& each) { fromJson(each, items.emplace_back()); });
    }
};

template <class... Alternatives>
struct Stored<std::variant<Alternatives...>> {
    template <class T>
    static std::string keyOf() {
        return std::string(after(Stored<T>::typeName, "::"));
    }
    static Json write(const std::variant<Alternatives...>& value) {
        return std::visit([]<class T>(const T& each) { return Json{{keyOf<T>(), toJson(each)}}; }, value);
    }
    static void read(const Json& json, std::variant<Alternatives...>& value) {
        for (const auto& [key, body] : entriesOf(json)) {
            ((key == keyOf<Alternatives>() ? fromJson(body, value.template emplace<Alternatives>()) : void()), ...);
        }
    }
};

} // namespace headroom::storage
