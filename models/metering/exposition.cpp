#include "metering/exposition.h"

#include <cctype>

namespace headroom {
namespace {

bool isName(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ':'; });
}

/// Takes a label's value and its closing quote off the front of `rest`.
std::optional<std::string> takeQuoted(std::string_view& rest) {
    std::string value;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        if (rest[at] == '"') {
            rest.remove_prefix(at + 1);
            return value;
        }
        const bool isEscaped = rest[at] == '\\' && at + 1 < rest.size();
        at += isEscaped ? 1 : 0;
        value += isEscaped && rest[at] == 'n' ? '\n' : rest[at];
    }
    return std::nullopt;
}

/// Takes the labels and their closing brace off the front of `rest`.
std::optional<Labels> takeLabels(std::string_view& rest) {
    Labels labels;
    while (true) {
        rest.remove_prefix(std::min(rest.find_first_not_of(", \t"), rest.size()));
        if (rest.starts_with('}')) {
            rest.remove_prefix(1);
            return labels;
        }
        const std::string_view name = trimmed(before(rest, "="));
        rest = trimmed(after(rest, "="));
        if (!isName(name) || !rest.starts_with('"')) {
            return std::nullopt;
        }
        rest.remove_prefix(1);
        const auto value = takeQuoted(rest);
        if (!value) {
            return std::nullopt;
        }
        labels.emplace(name, *value);
    }
}

std::optional<Measurement> parseLine(std::string_view line) {
    const std::size_t nameEnd = line.find_first_of("{ \t");
    if (nameEnd == std::string_view::npos || !isName(line.substr(0, nameEnd))) {
        return std::nullopt;
    }
    std::string_view rest = line.substr(nameEnd + 1);
    auto labels = line[nameEnd] == '{' ? takeLabels(rest) : Labels();
    const auto value = parseDecimal(before(trimmed(rest), " "));
    if (!labels || !value) {
        return std::nullopt;
    }
    return Measurement{std::string(line.substr(0, nameEnd)), std::move(*labels), *value};
}

} // namespace

Measurements parseExposition(std::string_view text) {
    Measurements found;
    for (; !text.empty(); text = after(text, "\n")) {
        if (auto measurement = parseLine(trimmed(before(text, "\n")))) {
            found.push_back(std::move(*measurement));
        }
    }
    return found;
}

} // namespace headroom
