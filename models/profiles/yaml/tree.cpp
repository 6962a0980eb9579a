#include "profiles/yaml/tree.h"

#include "formats/text_file.h"
#include "formats/yaml_events.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto checkTheFile = "Check that this is the file you meant.";

ScalarStyle styleOf(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE: return ScalarStyle::SingleQuoted;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE: return ScalarStyle::DoubleQuoted;
    case YAML_LITERAL_SCALAR_STYLE: return ScalarStyle::Literal;
    case YAML_FOLDED_SCALAR_STYLE: return ScalarStyle::Folded;
    default: return ScalarStyle::Plain;
    }
}

class TreeBuilder {
public:
    TreeBuilder(std::string_view bytes, std::size_t start, std::string_view name) : m_bytes(bytes), m_name(name) {
        for (std::size_t at = start; at < bytes.size(); ++at) {
            if ((static_cast<unsigned char>(bytes[at]) & 0xc0U) != 0x80U) {
                m_offsets.push_back(at);
            }
        }
    }

    Result<void> take(const yaml_event_t& event) {
        const auto& data = event.data;
        switch (event.type) {
        case YAML_SCALAR_EVENT: return takeScalar(event);
        case YAML_ALIAS_EVENT: return takeAlias(event);
        case YAML_SEQUENCE_START_EVENT:
            return open(add(YamlNode::Type::List, event, data.sequence_start.anchor, data.sequence_start.tag),
                        data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
        case YAML_MAPPING_START_EVENT:
            return open(add(YamlNode::Type::Map, event, data.mapping_start.anchor, data.mapping_start.tag),
                        data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: {
            YamlNode& node = *m_open.back();
            m_open.pop_back();
            node.end = node.isBlock() ? node.children.back()->end : offsetOf(event.end_mark);
            node.content = std::min(node.content, node.end);
            return place(node);
        }
        default: return {};
        }
    }

    std::deque<YamlNode> finish() { return std::move(m_nodes); }

private:
    /// libyaml counts code points.
    std::size_t offsetOf(const yaml_mark_t& mark) const {
        return mark.index < m_offsets.size() ? m_offsets[mark.index] : m_bytes.size();
    }

    YamlNode& add(YamlNode::Type type, const yaml_event_t& event, const yaml_char_t* anchor, const yaml_char_t* tag) {
        YamlNode& node = m_nodes.emplace_back(YamlNode{type, event.start_mark.line + 1, offsetOf(event.start_mark)});
        node.headEnd = node.content = node.begin;
        node.end = offsetOf(event.end_mark);
        node.anchor = viewOf(anchor);
        node.tag = viewOf(tag);
        node.parent = m_open.empty() ? nullptr : m_open.back();
        for (int left = (anchor ? 1 : 0) + (tag ? 1 : 0); left > 0; --left) {
            const bool isAnchor = m_bytes.substr(node.content).starts_with('&');
            node.anchorBegin = isAnchor ? node.content : node.anchorBegin;
            node.headEnd = std::min(isAnchor ? node.content + 1 + node.anchor.size()
                                             : m_bytes.find_first_of(" \t\r\n", node.content),
                                    m_bytes.size());
            node.content = skipBlank(m_bytes, node.headEnd);
        }
        if (anchor) {
            m_anchors[node.anchor] = &node;
        }
        return node;
    }

    Result<void> tooDeep(std::size_t line) const {
        return badFile(m_name, line, fmt::format("it nests deeper than {} levels", editableDepthLimit), checkTheFile);
    }

    Result<void> open(YamlNode& node, bool isFlow) {
        node.isFlow = isFlow;
        m_open.push_back(&node);
        return m_open.size() > editableDepthLimit ? tooDeep(node.line) : Result<void>();
    }

    Result<void> takeScalar(const yaml_event_t& event) {
        constexpr std::size_t bytesPerValue = 64;
        const auto& scalar = event.data.scalar;
        YamlNode& node = add(YamlNode::Type::Scalar, event, scalar.anchor, scalar.tag);
        node.text.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
        node.style = styleOf(scalar.style);
        node.weight += node.text.size() / bytesPerValue;
        node.content = std::min(node.content, node.end);
        if (node.style >= ScalarStyle::Literal) {
            // Its span takes in the blank lines after it, which are part of the value only under "+".
            const std::string_view written = m_bytes.substr(node.content, node.end - node.content);
            const bool keepsBlanks = contains(written.substr(0, written.find_first_of(" \r\n")), "+");
            const std::size_t lastBreak = written.rfind('\n');
            node.end = node.content + (keepsBlanks && written.ends_with('\n')
                                           ? lastBreak - (written[lastBreak - 1] == '\r' ? 1 : 0)
                                           : written.find_last_not_of(" \r\n") + 1);
        }
        return place(node);
    }

    Result<void> takeAlias(const yaml_event_t& event) {
        const std::string name(viewOf(event.data.alias.anchor));
        YamlNode& node = add(YamlNode::Type::Alias, event, nullptr, nullptr);
        const auto known = m_anchors.find(name);
        if (known == m_anchors.end() || includes(m_open, known->second)) {
            return badFile(m_name, node.line,
                           fmt::format("at column {}, the alias *{} {}", event.start_mark.column + 1, excerpt(name, 60),
                                       known == m_anchors.end() ? "has no anchor above it"
                                                                : "is inside its own anchor, which makes a cycle"),
                           "Define the anchor first, outside the value that uses it.");
        }
        node.target = known->second;
        node.weight = node.target->weight;
        node.depth = node.target->depth;
        known->second->aliases.push_back(&node);
        m_expanded += node.weight;
        if (m_expanded > expandedValueLimit) {
            return badFile(m_name, node.line,
                           fmt::format("its aliases expand to more than {} values", expandedValueLimit), checkTheFile);
        }
        return m_open.size() + node.depth > editableDepthLimit ? tooDeep(node.line) : place(node);
    }

    Result<void> place(YamlNode& node) {
        if (m_open.empty()) {
            return placeRoot(node);
        }
        YamlNode& parent = *m_open.back();
        const bool isKey = parent.type == YamlNode::Type::Map && parent.children.size() % 2 == 0;
        if (isKey && node.meant().type != YamlNode::Type::Scalar) {
            return badFile(m_name, node.line, "a key is a map or a list, as in an unrendered {{ template }}",
                           "Render the template first, or quote the text.");
        }
        parent.children.push_back(&node);
        parent.weight += node.weight;
        parent.depth = std::max(parent.depth, node.depth + 1);
        return {};
    }

    Result<void> placeRoot(const YamlNode& node) {
        if (node.begin == node.end) {
            m_nodes.pop_back();
        } else if (&node != &m_nodes.front()) {
            return badFile(m_name, node.line, "a second document starts here",
                           "Keep one document in a file, and open the files as layers.");
        }
        return {};
    }

    std::string_view m_bytes;
    std::string_view m_name;
    std::vector<std::size_t> m_offsets;
    std::deque<YamlNode> m_nodes;
    std::vector<YamlNode*> m_open;
    std::map<std::string, YamlNode*> m_anchors;
    std::size_t m_expanded = 0;
};

} // namespace

Result<std::deque<YamlNode>> parseYamlTree(std::string_view bytes, std::string_view name) {
    if (bytes.size() > editableSizeLimit) {
        return badFile(name, 0, fmt::format("it is larger than the limit of {} MiB", editableSizeLimit / mebibyte),
                       checkTheFile);
    }
    // libyaml would read UTF-16, and count its places in other units.
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        return badFile(name, 0, "it is not UTF-8 text", "Save it as UTF-8.");
    }
    const std::size_t start = bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    if (bytes.substr(start).starts_with(byteOrderMark)) {
        return badFile(name, 1, "it starts with two byte order marks", "Save it as UTF-8, without one.");
    }
    TreeBuilder builder(bytes, start, name);
    return readYamlEvents(bytes.substr(start), name, [&](const yaml_event_t& event) { return builder.take(event); })
        .map([&] { return builder.finish(); });
}

std::size_t skipBlank(std::string_view bytes, std::size_t position) {
    while (true) {
        position = std::min(bytes.find_first_not_of(" \t\r\n", position), bytes.size());
        if (!bytes.substr(position).starts_with('#')) {
            return position;
        }
        position = bytes.find('\n', position);
    }
}

} // namespace headroom
