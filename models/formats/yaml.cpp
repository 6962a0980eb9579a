#include "formats/yaml.h"

#include "formats/text_file.h"
#include "formats/yaml_events.h"

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

constexpr std::size_t aliasExpansionLimit = 2'000'000;
constexpr std::string_view noBreakSpace = "\u00a0";

Json typed(const std::string& plain) {
    constexpr std::array nulls{"", "~", "null", "Null", "NULL"};
    constexpr std::array truths{"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"};
    constexpr std::array falsehoods{"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"};
    if (includes(nulls, plain)) {
        return nullptr;
    }
    if (includes(truths, plain) || includes(falsehoods, plain)) {
        return includes(truths, plain);
    }
    // Other numbers stay text: a version such as 1.30 or a quantity such as 0.1 must keep its digits.
    const auto integer = parseInteger(plain);
    return integer && std::to_string(*integer) == plain ? Json(*integer) : Json(plain);
}

/// Turns libyaml's events into values.
class Builder {
public:
    Builder(std::string_view name, const ValueReader& onDocument, const ValueReader& onItem)
        : m_name(name), m_onDocument(onDocument), m_onItem(onItem) {}

    Result<void> take(const yaml_event_t& event) {
        const std::size_t line = event.start_mark.line + 1;
        switch (event.type) {
        case YAML_SCALAR_EVENT: return takeScalar(event, line);
        case YAML_ALIAS_EVENT: return takeAlias(viewOf(event.data.alias.anchor), line);
        case YAML_SEQUENCE_START_EVENT: return open(Json::array(), viewOf(event.data.sequence_start.anchor), line);
        case YAML_MAPPING_START_EVENT: return open(Json::object(), viewOf(event.data.mapping_start.anchor), line);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: {
            Value closed = std::move(m_open.back());
            m_open.pop_back();
            return place(std::move(closed));
        }
        default: return {};
        }
    }

private:
    struct Value {
        Json json;
        std::string anchor;
        std::size_t line = 0;
        std::size_t weight = 1; ///< Roughly its size in memory once aliases are expanded, in nodes.
        std::size_t depth = 0;
        std::optional<std::string> pendingKey;
    };

    bool expectsKey() const { return !m_open.empty() && m_open.back().json.is_object() && !m_open.back().pendingKey; }

    bool isInItems() const {
        const bool underItems = m_open.size() == 2 && m_open[0].pendingKey == "items";
        return m_onItem && m_open.back().json.is_array() && (m_open.size() == 1 || underItems);
    }

    /// `kubectl get -o yaml >> FILE` writes no `---`, and the later object's keys would replace the earlier one's.
    bool startsNextObject() const {
        const Value& root = m_open.front();
        return m_onItem && m_open.size() == 1 && (root.pendingKey == "apiVersion" || root.pendingKey == "kind") &&
               root.json.contains(*root.pendingKey) && root.json.contains("metadata");
    }

    Result<void> tooDeep(std::size_t line) const {
        return badFile(m_name, line, fmt::format("it nests deeper than {} levels", nestingLimit),
                       "Check that this is the file you meant.");
    }

    Result<void> open(Json empty, std::string_view anchor, std::size_t line) {
        if (m_open.size() >= nestingLimit) {
            return tooDeep(line);
        }
        m_open.push_back({std::move(empty), std::string(anchor), line});
        return {};
    }

    Result<void> takeScalar(const yaml_event_t& event, std::size_t line) {
        constexpr std::size_t bytesPerNode = 64;
        const auto& scalar = event.data.scalar;
        const std::string text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        const bool isTyped =
            scalar.style == YAML_PLAIN_SCALAR_STYLE && !viewOf(scalar.tag).ends_with(":str") && !expectsKey();
        return place({isTyped ? typed(text) : Json(text), std::string(viewOf(scalar.anchor)), line,
                      1 + text.size() / bytesPerNode});
    }

    Result<void> takeAlias(std::string_view anchor, std::size_t line) {
        const auto known = m_anchors.find(anchor);
        if (known == m_anchors.end()) {
            return badFile(m_name, line,
                           fmt::format("the alias *{} has no finished anchor above it", excerpt(anchor, 60)),
                           "Define the anchor first, outside the value that uses it.");
        }
        m_expanded += known->second.weight;
        if (m_expanded > aliasExpansionLimit) {
            return badFile(m_name, line, fmt::format("its aliases expand to more than {} values", aliasExpansionLimit),
                           "Check that this is the file you meant.");
        }
        if (m_open.size() + known->second.depth > nestingLimit) {
            return tooDeep(line);
        }
        return place({known->second.json, "", line, known->second.weight, known->second.depth});
    }

    Result<void> place(Value value) {
        if (!value.anchor.empty()) {
            m_anchors.insert_or_assign(value.anchor, value);
        }
        if (m_open.empty()) {
            return value.json.is_null() ? Result<void>() : m_onDocument(std::move(value.json), value.line);
        }
        if (isInItems()) {
            return m_onItem(std::move(value.json), value.line);
        }
        Value& parent = m_open.back();
        parent.weight += value.weight;
        parent.depth = std::max(parent.depth, value.depth + 1);
        if (parent.json.is_array()) {
            parent.json.push_back(std::move(value.json));
        } else if (parent.pendingKey) {
            setEntry(parent.json, *parent.pendingKey, std::move(value.json));
            parent.pendingKey.reset();
        } else if (value.json.is_structured()) {
            return badFile(m_name, value.line, "a key is a map or a list, as in an unrendered {{ template }}",
                           "Render the template first, or quote the text.");
        } else {
            parent.pendingKey = textOf(value.json);
            if (startsNextObject()) {
                return m_onDocument(std::exchange(parent.json, Json::object()), std::exchange(parent.line, value.line));
            }
        }
        return {};
    }

    static void setEntry(Json& map, const std::string& key, Json value) {
        if (key != "<<") {
            map[key] = std::move(value);
            return;
        }
        for (const Json& merged : value.is_array() ? value : Json::array({value})) {
            for (const auto& [name, entry] : entriesOf(merged)) {
                map.emplace(name, entry);
            }
        }
    }

    std::string_view m_name;
    const ValueReader& m_onDocument;
    const ValueReader& m_onItem;
    std::vector<Value> m_open;
    std::map<std::string, Value, std::less<>> m_anchors;
    std::size_t m_expanded = 0;
};

Result<void> pastedSpace(std::string_view name, std::size_t line) {
    return badFile(name, line, "not valid YAML: it has a no-break space, as text copied from a web page may",
                   "Replace it with a plain space.");
}

/// As indentation, or after a dash or a key, a no-break space can leave valid YAML that means something else.
bool hasSpaceForSyntax(const yaml_event_t& scalar) {
    const std::string_view text = viewOf(scalar.data.scalar.value);
    if (scalar.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || !contains(text, noBreakSpace)) {
        return false;
    }
    const std::string_view lead = before(text, noBreakSpace);
    return lead.empty() || lead == "-" || (lead.ends_with(':') && !contains(lead, " "));
}

Result<void> syntaxError(const yaml_parser_t& parser, std::string_view text, std::string_view name) {
    const std::string_view problem = parser.problem ? parser.problem : "out of memory";
    if (parser.error == YAML_READER_ERROR) {
        const auto line = 1 + std::ranges::count(text.substr(0, parser.problem_offset), '\n');
        return badFile(name, line, fmt::format("it is not UTF-8 text ({})", problem), "Save it as UTF-8.");
    }
    if (trimmed(text).starts_with("```")) {
        return badFile(name, 1, "it starts with a Markdown code fence", "Remove the ``` lines.");
    }
    if (contains(text, noBreakSpace) && findLine(text, 1, {noBreakSpace}) <= parser.problem_mark.line + 1) {
        return pastedSpace(name, findLine(text, 1, {noBreakSpace}));
    }
    const std::string context =
        parser.context ? fmt::format(" {} from line {}", parser.context, parser.context_mark.line + 1) : "";
    return badFile(name, parser.problem_mark.line + 1,
                   fmt::format("not valid YAML at column {}: {}{}", parser.problem_mark.column + 1, problem, context),
                   "Check the indentation and quotes there. YAML is indented with spaces, never tabs.");
}

} // namespace

Result<void> readYamlEvents(std::string_view text, std::string_view name,
                            const std::function<Result<void>(const yaml_event_t&)>& take) {
    if (text.empty()) {
        return {};
    }
    if (trimmed(text).starts_with("//") || trimmed(text).starts_with("/*")) {
        return badFile(name, findLine(text, 1, {"/"}), "it starts with a comment that neither JSON nor YAML allows",
                       "Remove the comment.");
    }
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const std::unique_ptr<yaml_parser_t, decltype(&yaml_parser_delete)> parserGuard(&parser, yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());

    std::optional<std::size_t> lastScalarLine;
    while (true) {
        yaml_event_t event;
        if (yaml_parser_parse(&parser, &event) == 0) {
            return syntaxError(parser, text, name);
        }
        const std::unique_ptr<yaml_event_t, decltype(&yaml_event_delete)> eventGuard(&event, yaml_event_delete);
        if (event.type == YAML_SCALAR_EVENT) {
            const bool startsLine = std::exchange(lastScalarLine, event.end_mark.line) != event.start_mark.line;
            if (startsLine && hasSpaceForSyntax(event)) {
                return pastedSpace(name, event.start_mark.line + 1);
            }
        }
        if (auto taken = take(event); !taken || event.type == YAML_STREAM_END_EVENT) {
            return taken;
        }
    }
}

Result<void> readYaml(std::string_view text, std::string_view name, const ValueReader& onDocument,
                      const ValueReader& onItem) {
    Builder builder(name, onDocument, onItem);
    return readYamlEvents(text, name, [&](const yaml_event_t& event) { return builder.take(event); });
}

Result<Json> parseDocument(std::string_view text, std::string_view name) {
    const bool looksLikeJson = trimmed(text).starts_with('{');
    auto json = looksLikeJson ? parseJson(text, name) : Json();
    if (looksLikeJson && json) {
        return json;
    }
    Json document;
    const auto read = readYaml(text, name, [&](Json&& value, std::size_t line) -> Result<void> {
        if (!document.is_null()) {
            return badFile(name, line, "a second document starts here", "Keep one document in this file.");
        }
        document = std::move(value);
        return {};
    });
    if (!read) {
        return tl::make_unexpected(looksLikeJson ? json.error() : read.error());
    }
    return document;
}

std::string yamlString(const std::string& text) {
    const auto isPlain = [](unsigned char c) {
        return std::isalnum(c) != 0 || contains("-_./", std::string(1, char(c)));
    };
    const bool hasRadix = text.size() > 2 && text[0] == '0' && contains("xXoObB", text.substr(1, 1));
    const bool safe = typed(text).is_string() && !hasRadix && std::isalnum(static_cast<unsigned char>(text[0])) != 0 &&
                      std::ranges::all_of(text, isPlain) &&
                      text.find_first_not_of("0123456789._-eExo") != std::string::npos && text.size() > 1;
    return safe ? text : printJson(text);
}

} // namespace headroom
