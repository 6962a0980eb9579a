#include "formats/json_splitter.h"

#include "core/quantity.h"
#include "core/text.h"
#include "formats/json.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// etcd holds objects of 1.5 MiB at most.
constexpr std::size_t pieceLimit = 64 * mebibyte;

bool isBlank(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/// How far a string goes on with nothing that needs a look.
std::size_t plainLength(std::string_view text) {
    return std::ranges::find_if(text, [](char c) { return c == '"' || c == '\\' || c == '\n'; }) - text.begin();
}

bool endsWithItemsKey(std::string_view document) {
    document = trimmed(document);
    const std::string_view key = document.ends_with(':') ? trimmed(document.substr(0, document.size() - 1)) : "";
    return key.ends_with("\"items\"") && !key.ends_with("\\\"items\"");
}

} // namespace

JsonSplitter::JsonSplitter(Reader onDocument, Reader onItem)
    : m_onDocument(std::move(onDocument)), m_onItem(std::move(onItem)) {}

bool JsonSplitter::feed(std::string_view chunk) {
    while (!chunk.empty() && !m_stopped) {
        if (m_itemDepth > 0 || (m_inList && chunk[0] == '{')) {
            chunk.remove_prefix(scanItem(chunk));
        } else if (const std::size_t plain = m_inString && !m_escaped ? plainLength(chunk) : 0; plain > 0) {
            m_document += chunk.substr(0, plain);
            chunk.remove_prefix(plain);
        } else {
            m_stopped = !takeOutsideItem(chunk[0]);
            chunk.remove_prefix(1);
        }
    }
    if (std::max(m_item.size(), m_document.size()) > pieceLimit) {
        fail(fmt::format("one object is larger than {} MiB", pieceLimit / mebibyte));
    }
    return !m_stopped;
}

bool JsonSplitter::finish() {
    return !m_stopped && (m_depth == 0 || fail("it ends in the middle of an object"));
}

std::size_t JsonSplitter::scanItem(std::string_view chunk) {
    if (m_itemDepth == 0) {
        m_itemLine = m_line;
    }
    // Nearly every byte passes through this loop, so its state is kept in locals.
    std::size_t at = 0;
    std::size_t depth = m_itemDepth;
    bool inString = m_inString;
    bool escaped = m_escaped;
    do {
        const char c = chunk[at++];
        if (escaped) {
            escaped = false;
        } else if (inString) {
            escaped = c == '\\';
            inString = c != '"' && c != '\n';
            m_line += c == '\n' ? 1 : 0;
            at += inString && !escaped ? plainLength(chunk.substr(at)) : 0;
        } else if (c == '"') {
            inString = true;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c == '}' || c == ']') {
            --depth;
        } else if (c == '\n') {
            ++m_line;
        }
    } while (depth > 0 && depth <= nestingLimit && at < chunk.size());
    m_itemDepth = depth;
    m_inString = inString;
    m_escaped = escaped;

    m_item += chunk.substr(0, at);
    if (depth > nestingLimit) {
        fail(fmt::format("it nests deeper than {} levels", nestingLimit));
    } else if (depth == 0) {
        m_stopped = !m_onItem(m_item, m_itemLine);
        m_item.clear();
    }
    return at;
}

bool JsonSplitter::takeOutsideItem(char c) {
    m_line += c == '\n' ? 1 : 0;
    if (m_inString) {
        m_inString = m_escaped || (c != '"' && c != '\n');
        m_escaped = !m_escaped && c == '\\';
        m_document += c;
        return true;
    }
    if ((m_depth == 0 || m_inList) && (isBlank(c) || (m_inList && c == ','))) {
        return true;
    }
    if (m_inList && c != ']') {
        return fail("a list holds something that is not an object");
    }
    if (m_depth == 0) {
        if (c != '{' && c != '[') {
            return fail("there is text outside any object");
        }
        m_documentLine = m_line;
    }

    m_inList = c == '[' && (m_depth == 0 || (m_depth == 1 && endsWithItemsKey(m_document)));
    m_inString = c == '"';
    m_document += c;
    if (c == '{' || c == '[') {
        return ++m_depth <= nestingLimit || fail(fmt::format("it nests deeper than {} levels", nestingLimit));
    }
    if ((c == '}' || c == ']') && --m_depth == 0) {
        return m_onDocument(std::exchange(m_document, {}), m_documentLine);
    }
    return true;
}

bool JsonSplitter::isTooDeep() const {
    return std::max(m_depth, m_itemDepth) > nestingLimit;
}

bool JsonSplitter::fail(std::string cause) {
    m_fault = std::move(cause);
    m_stopped = true;
    return false;
}

} // namespace headroom
