#include "profiles/yaml/fragment.h"

#include <array>

namespace headroom {
namespace {

using Type = YamlNode::Type;

std::ptrdiff_t rankOf(const std::string& key) {
    static constexpr std::array leading{"display_name", "slug",      "description", "default",     "name",
                                        "key",          "operator",  "value",       "effect",      "instance",
                                        "min_nodes",    "max_nodes", "jupyterlab",  "Small Worker"};
    return std::ranges::find(leading, key) - leading.begin();
}

void appendIndented(Strings& lines, const Strings& more, std::size_t width) {
    std::ranges::transform(more, std::back_inserter(lines),
                           [&](const std::string& each) { return std::string(width, ' ') + each; });
}

std::string writtenTag(const YamlDocument& document, const YamlNode& node) {
    if (node.tag.empty()) {
        return "";
    }
    const std::string_view head = std::string_view(document.bytes()).substr(0, node.headEnd);
    const std::size_t begin =
        head[node.begin] == '&' ? skipBlank(head, node.begin + 1 + node.anchor.size()) : node.begin;
    return std::string(head.substr(begin, head.find_first_of(" \t\r\n", begin) - begin));
}

/// Its anchor and its tag, each with a space after it.
std::string propertiesOf(const Fragment& fragment) {
    return (fragment.anchor.empty() ? "" : "&" + fragment.anchor + " ") +
           (fragment.tag.empty() ? "" : fragment.tag + " ");
}

} // namespace

Fragment Fragment::of(const Json& value, ScalarStyle style) {
    if (!value.is_structured()) {
        return {Type::Scalar, spellScalar(value, style, false), spellScalar(value, style, true)};
    }
    Fragment fragment{value.is_array() ? Type::List : Type::Map};
    Strings keys;
    std::ranges::copy(entriesOf(value) | std::views::keys, std::back_inserter(keys));
    std::ranges::stable_sort(keys, {}, rankOf);
    for (const std::string& key : keys) {
        fragment.keys.push_back(of(key, style));
        fragment.values.push_back(of(value[key], style));
    }
    for (const Json& item : itemsOf(value)) {
        fragment.values.push_back(of(item, style));
    }
    return fragment;
}

Fragment Fragment::copyOf(const YamlDocument& document, const YamlNode& node) {
    if (node.target) {
        // Where an anchor's name is used twice, the alias could mean another value at the copy's place.
        const std::string alias = "*" + node.target->anchor;
        return std::ranges::count(document.nodes(), node.target->anchor, &YamlNode::anchor) == 1
                   ? Fragment{Type::Alias, alias, alias}
                   : copyOf(document, *node.target);
    }
    if (node.type == Type::Scalar) {
        const std::string written = document.bytes().substr(node.content, node.end - node.content);
        const Json value = document.valueOf(node);
        Fragment fragment = of(value, node.style);
        fragment.tag = writtenTag(document, node);
        if (!written.empty() && !contains(written, "\n") && node.tag.empty() && node.style < ScalarStyle::Literal) {
            fragment.spelling = written;
            fragment.flowSpelling = value.is_string() && !node.isMergeKey() ? fragment.flowSpelling : written;
        }
        return fragment;
    }
    Fragment fragment{.type = node.type, .tag = writtenTag(document, node)};
    for (std::size_t position = 0; position < node.count(); ++position) {
        if (node.type == Type::Map) {
            fragment.keys.push_back(copyOf(document, node.key(position).meant()));
        }
        fragment.values.push_back(copyOf(document, node.value(position)));
    }
    return fragment;
}

std::string Fragment::oneLine(bool isInFlow) const {
    const std::string head = propertiesOf(*this);
    if (type == Type::Scalar || type == Type::Alias) {
        return head + (isInFlow ? flowSpelling : spelling);
    }
    Strings parts;
    for (std::size_t position = 0; position < values.size(); ++position) {
        parts.push_back((type == Type::Map ? keys[position].oneLine(true) + ": " : "") +
                        values[position].oneLine(true));
    }
    return head + (type == Type::Map ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]");
}

Strings Fragment::lines(const YamlLayout& layout) const {
    Strings all;
    for (std::size_t position = 0; position < values.size(); ++position) {
        appendIndented(
            all, values[position].linesAfter(type == Type::Map ? keys[position].oneLine(false) + ":" : "-", layout), 0);
    }
    return all;
}

Strings Fragment::linesAfter(const std::string& head, const YamlLayout& layout) const {
    if (isInline()) {
        return {head + " " + oneLine(false)};
    }
    const std::string properties(trimmed(propertiesOf(*this)));
    Strings all{properties.empty() ? head : head + " " + properties};
    if (head != "-") {
        appendIndented(all, lines(layout), type == Type::List ? layout.dashIndent : layout.mapIndent);
        return all;
    }
    appendIndented(all, lines(layout), 2);
    if (properties.empty()) {
        all.erase(all.begin());
        all[0][0] = '-';
    }
    return all;
}

std::string emitYaml(const Json& value) {
    const Fragment fragment = Fragment::of(value);
    return (fragment.isInline() ? fragment.oneLine(false) : join(fragment.lines({}), "\n")) + "\n";
}

} // namespace headroom
