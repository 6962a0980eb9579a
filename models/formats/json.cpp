#include "formats/json.h"

#include "formats/text_file.h"

#include <fmt/format.h>

namespace headroom {
namespace {

const Json& null() {
    static const Json value;
    return value;
}

std::string causeOf(const Json::exception& error) {
    if (contains(error.what(), "- unexpected '{'; expected end of input")) {
        return "a second document starts here";
    }
    const std::string_view cause = before(before(after(error.what(), " - "), "; last read"), "; expected");
    return cause.empty() ? "a value is out of range" : std::string(cause);
}

/// nlohmann's own way to limit depth, a callback, makes a list of objects take quadratic time.
std::optional<std::size_t> findTooDeep(std::string_view text) {
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char c = text[offset];
        if (inString) {
            offset += c == '\\' ? 1 : 0;
            inString = c != '"' && c != '\n';
        } else if (c == '{' || c == '[') {
            if (++depth > nestingLimit) {
                return offset;
            }
        } else {
            depth -= (c == '}' || c == ']') && depth > 0 ? 1 : 0;
            inString = c == '"';
        }
    }
    return std::nullopt;
}

} // namespace

Result<Json> parseJson(std::string_view text, std::string_view name, std::size_t firstLine) {
    const std::string remedy = "Fix the file there, or write it again.";
    const auto lineAt = [&](std::size_t offset) {
        return firstLine + std::ranges::count(text.substr(0, offset), '\n');
    };
    if (const auto offset = findTooDeep(text)) {
        return badFile(name, lineAt(*offset), fmt::format("it nests deeper than {} levels", nestingLimit), remedy);
    }
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        return badFile(name, lineAt(error.byte == 0 ? 0 : error.byte - 1), "not valid JSON: " + causeOf(error), remedy);
    } catch (const Json::exception& error) {
        return badFile(name, firstLine, "not valid JSON: " + causeOf(error), remedy);
    }
}

Json jsonOrNull(std::string_view text) {
    return parseJson(text, "").value_or(Json());
}

std::string printJson(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const Json& at(const Json& value, std::string_view key) {
    const auto entry = value.find(key);
    return entry == value.end() ? null() : *entry;
}

const Json& firstOf(const Json& value) {
    return itemsOf(value).empty() ? null() : value.front();
}

const Json::array_t& itemsOf(const Json& value) {
    static const Json::array_t none;
    return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

const Json::object_t& entriesOf(const Json& value) {
    static const Json::object_t none;
    return value.is_object() ? value.get_ref<const Json::object_t&>() : none;
}

std::string textOf(const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    return value.is_number() || value.is_boolean() ? value.dump() : "";
}

std::optional<int> integerOf(const Json& value) {
    return parseCount(textOf(value));
}

bool isTrue(const Json& value) {
    return lowered(textOf(value)) == "true";
}

Strings stringsOf(const Json& value) {
    Strings strings;
    for (const Json& item : itemsOf(value)) {
        strings.push_back(textOf(item));
    }
    return strings;
}

Labels labelsOf(const Json& value) {
    Labels labels;
    for (const auto& [key, item] : entriesOf(value)) {
        labels[key] = textOf(item);
    }
    return labels;
}

} // namespace headroom
