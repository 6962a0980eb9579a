#include "profiles/yaml/splicer.h"

namespace headroom {
namespace {

using Type = YamlNode::Type;

YamlEntry entryOf(const YamlNode& node) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(node.parent->children, &node) - node.parent->children.begin());
    return {node.parent, node.parent->type == Type::Map ? at / 2 : at};
}

std::size_t commonest(const std::map<std::size_t, int>& counts, std::size_t otherwise) {
    const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    return most == counts.end() ? otherwise : most->first;
}

} // namespace

std::string spliced(std::string bytes, Splices splices) {
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    for (const Splice& splice : splices | std::views::reverse) {
        bytes.replace(splice.begin, splice.end - splice.begin, splice.text);
    }
    return bytes;
}

std::string_view lineBreakOf(std::string_view bytes) {
    return before(bytes, "\n").ends_with('\r') ? "\r\n" : "\n";
}

Splicer::Splicer(const YamlDocument& document)
    : m_document(document), m_bytes(document.bytes()), m_break(lineBreakOf(m_bytes)) {
    std::map<Type, std::map<std::size_t, int>> indents;
    for (const YamlNode& node : document.nodes()) {
        if (node.isBlock() && node.parent && node.parent->type == Type::Map) {
            const std::size_t outer = columnOf(node.parent->content);
            ++indents[node.type][std::max(columnOf(node.content), outer) - outer];
        }
    }
    m_layout.mapIndent = std::max<std::size_t>(commonest(indents[Type::Map], 2), 1);
    m_layout.dashIndent = commonest(indents[Type::List], m_layout.mapIndent);
}

std::size_t Splicer::lineStart(std::size_t position) const {
    const std::size_t start = position == 0 ? 0 : m_bytes.rfind('\n', position - 1) + 1;
    return start == 0 && m_bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : start;
}

std::size_t Splicer::lineEnd(std::size_t position) const {
    return std::min(m_bytes.find_first_of("\r\n", position), m_bytes.size());
}

bool Splicer::startsLine(std::size_t position) const {
    return m_bytes.find_first_not_of(" \t", lineStart(position)) >= position;
}

std::optional<std::size_t> Splicer::commentColumn(std::size_t line) const {
    const std::size_t first = m_bytes.find_first_not_of(" \t", line);
    if (first == std::string::npos || m_bytes[first] != '#') {
        return std::nullopt;
    }
    return first - line;
}

std::size_t Splicer::startOf(const YamlEntry& entry) const {
    const YamlNode& owner = *entry.owner;
    if (owner.type == Type::Map || owner.isFlow) {
        return (owner.type == Type::Map ? owner.key(entry.position) : entry.value()).begin;
    }
    return entry.position == 0 ? owner.content : skipBlank(m_bytes, owner.value(entry.position - 1).end);
}

Splicer::Span Splicer::spanOf(const YamlEntry& entry, bool withComments) const {
    const std::size_t start = startOf(entry);
    if (entry.owner->isFlow) {
        return {start, entry.value().end};
    }
    Span span{startsLine(start) ? lineStart(start) : start, lineEnd(entry.value().end)};
    const std::size_t column = columnOf(start);
    for (std::size_t end = m_bytes.find('\n', span.end);
         entry.value().isBlock() && end != std::string::npos && commentColumn(end + 1).value_or(0) > column;
         end = m_bytes.find('\n', end + 1)) {
        span.end = lineEnd(end + 1);
    }
    // A line of the entry above that starts with # is text in a block scalar.
    const std::size_t floor = entry.position == 0 ? lineStart(0) : entry.owner->value(entry.position - 1).end;
    while (withComments && startsLine(start) && span.begin > floor) {
        const std::size_t above = lineStart(span.begin - 1);
        if (above < floor || commentColumn(above).value_or(column + 1) > column) {
            break;
        }
        span.begin = above;
    }
    return span;
}

std::string Splicer::below(const Strings& lines, std::size_t column) const {
    std::string text;
    for (const std::string& line : lines) {
        text += m_break + std::string(line.empty() ? 0 : column, ' ') + line;
    }
    return text;
}

std::string Splicer::separatorIn(const YamlNode& container) const {
    if (container.isFlow) {
        const std::size_t last = startOf({&container, container.count() - 1});
        return startsLine(last) ? "," + m_break + textOf({lineStart(last), last}) : ", ";
    }
    if (container.count() < 2 || !container.value(0).isBlock()) {
        return m_break;
    }
    // Profiles are often set apart by a blank line.
    const std::string gap = textOf({spanOf({&container, 0}, false).end, spanOf({&container, 1}, true).begin});
    return gap == m_break + m_break ? gap : m_break;
}

Splices Splicer::replace(const YamlNode& node, const Fragment& value) const {
    const bool isInFlow = node.parent && node.parent->isFlow;
    const bool staysOnLine = value.isInline() || isInFlow || !node.parent || (node.isFlow && !node.children.empty());
    if (!staysOnLine || (node.isBlock() && node.parent)) {
        return replaceInBlock(node, value);
    }
    return {{node.content, node.end, (node.content == node.end ? " " : "") + value.oneLine(isInFlow)}};
}

Splices Splicer::replaceInBlock(const YamlNode& node, const Fragment& value) const {
    const YamlEntry entry = entryOf(node);
    const std::size_t column = columnOf(startOf(entry));
    const bool hasHead = node.headEnd > node.begin;
    if (entry.owner->type == Type::List && !hasHead) {
        const Strings lines = value.linesAfter("-", m_layout);
        return {{startOf(entry), node.end, lines[0] + below({lines.begin() + 1, lines.end()}, column)}};
    }
    const std::size_t head = hasHead ? node.headEnd : skipBlank(m_bytes, entry.owner->key(entry.position).end) + 1;
    const Strings lines = value.linesAfter("", entry.owner->type == Type::List ? YamlLayout{2, 2} : m_layout);
    // A comment on the key's line stays.
    const std::size_t rest = node.isBlock() ? lineEnd(head) : lineEnd(node.end);
    return {{head, node.isBlock() ? head : node.end, lines[0]},
            {rest, lineEnd(node.end), below({lines.begin() + 1, lines.end()}, column)}};
}

Splices Splicer::replaceBlockText(const YamlNode& node, const std::string& text) const {
    const std::size_t headerEnd = lineEnd(node.content);
    const std::size_t firstText = m_bytes.find_first_not_of(" \r\n", headerEnd);
    if (firstText >= node.end) {
        return {};
    }
    const bool endsLine = text.ends_with('\n');
    const std::string body = text.substr(0, text.size() - (endsLine ? 1 : 0));
    const std::string header =
        std::string(node.style == ScalarStyle::Folded && !contains(body, "\n") ? ">" : "|") + (endsLine ? "" : "-");
    Strings lines;
    for (const auto line : body | std::views::split('\n')) {
        lines.emplace_back(line.begin(), line.end());
    }
    return {{node.content, m_bytes.find_first_of(" \r\n", node.content), header},
            {headerEnd, lineEnd(node.end), below(lines, columnOf(firstText))}};
}

Splices Splicer::insert(const YamlNode& container, std::size_t position, const Fragment& more) const {
    if (container.children.empty()) {
        return replace(container, more);
    }
    std::string text;
    if (container.isFlow) {
        text = more.oneLine(true);
        text = text.substr(1, text.size() - 2);
    } else {
        text = below(more.lines(m_layout), columnOf(startOf({&container, 0}))).substr(m_break.size());
    }
    const std::string separator = container.isFlow || !more.values[0].isInline() ? separatorIn(container) : m_break;
    if (position == 0) {
        const std::size_t begin = spanOf({&container, 0}, false).begin;
        return {{begin, begin, text + separator}};
    }
    const std::size_t end = spanOf({&container, position - 1}, false).end;
    return {{end, end, separator + text}};
}

Splices Splicer::remove(const YamlEntry& entry) const {
    const YamlNode& owner = *entry.owner;
    if (owner.count() == 1) {
        return replace(owner, {owner.type});
    }
    if (entry.position > 0) {
        // The comments above a profile are about it. Those above the first may be about them all, and so stay.
        const Span span = spanOf(entry, entry.value().isBlock());
        const std::size_t previous = spanOf({&owner, entry.position - 1}, false).end;
        const std::string gap = textOf({previous, span.begin});
        const bool takesGap = owner.isFlow ? !contains(gap, "#") : trimmed(gap).empty() && entry.value().isBlock();
        if (owner.isFlow && !takesGap) {
            const std::size_t comma = skipBlank(m_bytes, previous);
            return {{comma, comma + 1, ""}, {span.begin, span.end, ""}};
        }
        return {{takesGap ? previous : span.begin - (gap.ends_with("\r\n") ? 2 : 1), span.end, ""}};
    }
    const Span span = spanOf(entry, false);
    const std::size_t afterEntry = owner.isFlow ? skipBlank(m_bytes, span.end) + 1 : span.end;
    const std::size_t next = m_bytes.find_first_not_of(" \t\r\n", afterEntry);
    return {{span.begin, startsLine(startOf(entry)) && !owner.isFlow ? lineStart(next) : next, ""}};
}

Splices Splicer::duplicate(const YamlEntry& entry, const Fragment& key) const {
    const Span span = spanOf(entry, false);
    Splices inside;
    for (const YamlNode& node : m_document.nodes()) {
        if (!node.anchor.empty() && node.anchorBegin >= span.begin && node.anchorBegin < span.end) {
            // The blanks that go with an anchor may lie outside the entry.
            const auto [begin, end, text] = dropAnchor(node);
            inside.push_back({std::max(begin, span.begin), std::min(end, span.end), text});
        }
    }
    if (entry.owner->type == Type::Map) {
        const YamlNode& old = entry.owner->key(entry.position);
        inside.push_back({old.content, old.end, key.oneLine(entry.owner->isFlow)});
    }
    const std::string copy = spliced(m_bytes.substr(0, span.end), inside).substr(span.begin);
    const std::string indent(entry.owner->isFlow ? 0 : columnOf(span.begin), ' ');
    return {{span.end, span.end, separatorIn(*entry.owner) + indent + copy}};
}

Splices Splicer::swapWithNext(const YamlEntry& entry) const {
    const Span first = spanOf(entry, true);
    const Span second = spanOf({entry.owner, entry.position + 1}, true);
    return {{first.begin, first.end, textOf(second)}, {second.begin, second.end, textOf(first)}};
}

Splice Splicer::dropAnchor(const YamlNode& node) const {
    const std::size_t end = node.anchorBegin + 1 + node.anchor.size();
    const bool isLastOnLine = skipBlank(m_bytes, end) > lineEnd(end) || end == m_bytes.size();
    if (isLastOnLine && !startsLine(node.anchorBegin)) {
        return {m_bytes.find_last_not_of(' ', node.anchorBegin - 1) + 1, end, ""};
    }
    return {node.anchorBegin, std::min(m_bytes.find_first_not_of(' ', end), m_bytes.size()), ""};
}

Splices Splicer::start(const Fragment& value) const {
    const std::string text = below(value.lines(m_layout), 0) + m_break;
    return {{m_bytes.size(), m_bytes.size(), text.substr(columnOf(m_bytes.size()) == 0 ? m_break.size() : 0)}};
}

} // namespace headroom
