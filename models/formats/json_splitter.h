#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace headroom {

/// Cuts a stream of JSON documents into pieces small enough to parse, whatever the chunks that it arrives in.
/// The entries of a top-level list or `items` list come one by one; then comes their document, with that list empty.
/// It checks only the nesting: each piece's parser finds the other faults.
class JsonSplitter {
public:
    /// Returns false to stop.
    using Reader = std::function<bool(std::string_view json, std::size_t line)>;

    JsonSplitter(Reader onDocument, Reader onItem);

    /// False once the stream is at fault or a reader has stopped it.
    bool feed(std::string_view chunk);
    /// False where the stream ends inside a document.
    bool finish();

    /// Empty where a reader stopped it.
    const std::string& fault() const { return m_fault; }
    bool isTooDeep() const;
    std::size_t line() const { return m_line; }

private:
    bool takeOutsideItem(char c);
    std::size_t scanItem(std::string_view chunk);
    bool fail(std::string cause);

    Reader m_onDocument;
    Reader m_onItem;
    std::string m_document;
    std::string m_item;
    std::string m_fault;
    std::size_t m_depth = 0;
    std::size_t m_itemDepth = 0;
    std::size_t m_line = 1;
    std::size_t m_documentLine = 1;
    std::size_t m_itemLine = 1;
    bool m_inList = false;
    bool m_inString = false;
    bool m_escaped = false;
    bool m_stopped = false;
};

} // namespace headroom
