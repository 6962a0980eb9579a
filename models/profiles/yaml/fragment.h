#pragma once

#include "profiles/yaml/document.h"

namespace headroom {

/// How a file indents.
struct YamlLayout {
    std::size_t mapIndent = 2;
    std::size_t dashIndent = 2;
};

/// New YAML, before it is laid out for the place where it goes.
struct Fragment {
    YamlNode::Type type = YamlNode::Type::Scalar;
    std::string spelling;     ///< Of a scalar or an alias.
    std::string flowSpelling; ///< The same, between brackets or braces.
    std::vector<Fragment> keys;
    std::vector<Fragment> values;
    std::string anchor;
    std::string tag; ///< As it is written, such as "!ENV".

    /// Keys come in the order that people write them, where there is one.
    static Fragment of(const Json& value, ScalarStyle style = ScalarStyle::Plain);
    /// It has the original's order, quotes and tags, but none of its anchors or comments.
    static Fragment copyOf(const YamlDocument& document, const YamlNode& node);

    bool isInline() const { return values.empty(); }
    std::string oneLine(bool isInFlow) const;
    /// Of a map or list that is not empty, without its anchor or tag.
    Strings lines(const YamlLayout& layout) const;
    /// What follows a key's colon or a dash, and the lines below it.
    Strings linesAfter(const std::string& head, const YamlLayout& layout) const;
};

/// A value as the text of a new file.
std::string emitYaml(const Json& value);

} // namespace headroom
