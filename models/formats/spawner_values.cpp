#include "formats/spawner_values.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::string_view suffixes = "KMGT";
constexpr double largest = 1e17;

} // namespace

std::optional<Quantity> spawnerBytes(const Json& value) {
    std::optional<double> bytes = value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    if (const std::size_t power = text.empty() ? std::string::npos : suffixes.find(text.back());
        power != std::string::npos) {
        const auto number = parseDecimal(trimmed(std::string_view(text).substr(0, text.size() - 1)));
        bytes = number ? std::optional(std::ldexp(*number, 10 * static_cast<int>(power + 1))) : std::nullopt;
    }
    return bytes && *bytes >= 0 && *bytes < largest
               ? std::optional(Quantity::fromUnits(static_cast<std::int64_t>(*bytes)))
               : std::nullopt;
}

std::optional<Quantity> spawnerCores(const Json& value, bool takesText) {
    const auto number =
        value.is_number() || (takesText && value.is_string()) ? parseDecimal(textOf(value)) : std::nullopt;
    return number && *number >= 0 ? Quantity::parse(fmt::format("{}", *number)) : std::nullopt;
}

Json spellBytes(Quantity amount, const Json& example) {
    const std::int64_t bytes = amount.units();
    if (example.is_number()) {
        return bytes;
    }
    if (bytes % gibibyte == 0) {
        return fmt::format("{}G", bytes / gibibyte);
    }
    return bytes % mebibyte == 0 ? fmt::format("{}M", bytes / mebibyte) : fmt::format("{}K", bytes / kibibyte);
}

Json spellCores(Quantity amount) {
    return amount == Quantity::fromUnits(amount.units()) ? Json(amount.units()) : Json(amount.toDouble());
}

Json tolerationJson(const Toleration& toleration) {
    Json json{{"key", toleration.key}, {"operator", toleration.operatorName()}};
    if (toleration.value) {
        json["value"] = *toleration.value;
    }
    if (toleration.effect) {
        json["effect"] = effectName(*toleration.effect);
    }
    return json;
}

} // namespace headroom
