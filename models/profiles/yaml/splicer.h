#pragma once

#include "profiles/yaml/fragment.h"

namespace headroom {

/// Bytes to put in place of others.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

using Splices = std::vector<Splice>;

/// The splices must not overlap. Those at one position go in in their order.
std::string spliced(std::string bytes, Splices splices);
/// "\r\n" where the first line ends so, and otherwise "\n".
std::string_view lineBreakOf(std::string_view bytes);

/// Works out which bytes to change for one edit, in the file's own style. It does not check the result.
class Splicer {
public:
    explicit Splicer(const YamlDocument& document);

    /// The node keeps its anchor.
    Splices replace(const YamlNode& node, const Fragment& value) const;
    /// The same for a `|` or `>` scalar that is to stay one.
    Splices replaceBlockText(const YamlNode& node, const std::string& text) const;
    /// Puts the entries or items of `more` before `position`, which may be the container's count.
    Splices insert(const YamlNode& container, std::size_t position, const Fragment& more) const;
    Splices remove(const YamlEntry& entry) const;
    /// Copies an entry's bytes, without their anchors, to just after it. In a map the copy gets `key`.
    Splices duplicate(const YamlEntry& entry, const Fragment& key) const;
    /// Swaps an entry with the next, each with the comments directly above it.
    Splices swapWithNext(const YamlEntry& entry) const;
    Splice dropAnchor(const YamlNode& node) const;
    /// For a file that holds no value yet.
    Splices start(const Fragment& value) const;

private:
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    std::size_t lineStart(std::size_t position) const;
    /// Before the line break.
    std::size_t lineEnd(std::size_t position) const;
    std::size_t columnOf(std::size_t position) const { return position - lineStart(position); }
    bool startsLine(std::size_t position) const;
    /// Absent where the line that starts here is no comment.
    std::optional<std::size_t> commentColumn(std::size_t line) const;
    /// At its key or its dash.
    std::size_t startOf(const YamlEntry& entry) const;
    /// In block style whole lines, without the last break; in flow style the entry alone. The comments that end a
    /// block, indented under it, always belong to it. `withComments` adds those directly above.
    Span spanOf(const YamlEntry& entry, bool withComments) const;
    std::string textOf(Span span) const { return m_bytes.substr(span.begin, span.end - span.begin); }
    /// Each line after a line break of its own.
    std::string below(const Strings& lines, std::size_t column) const;
    /// What stands between two entries.
    std::string separatorIn(const YamlNode& container) const;
    Splices replaceInBlock(const YamlNode& node, const Fragment& value) const;

    const YamlDocument& m_document;
    const std::string& m_bytes;
    std::string m_break;
    YamlLayout m_layout;
};

} // namespace headroom
