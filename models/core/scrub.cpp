#include "core/scrub.h"

#include "core/text.h"

#include <array>

namespace headroom {
namespace {

constexpr std::string_view wordEnd = " \t\r\n\"`<>";

/// Where its query or fragment starts, if it is a URL with one. Go's errors also quote a request by its path alone.
std::size_t queryIn(std::string_view word) {
    const std::size_t mark = std::min({word.find_first_of("?#"), word.find("%3F"), word.find("%3f")});
    if (mark == std::string_view::npos) {
        return mark;
    }
    const std::string_view place = word.substr(0, mark);
    const bool hasParameter = contains(word.substr(mark), "=") || contains(lowered(word.substr(mark)), "%3d");
    const bool isAddress = place.find_first_of("/.") != std::string_view::npos;
    return (word[mark] == '?' && contains(place, "://")) || (isAddress && hasParameter) ? mark : std::string_view::npos;
}

std::string withoutPassword(std::string_view word) {
    const std::size_t start = word.find("://");
    const std::string_view authority = before(after(word, "://"), "/");
    const std::size_t user = authority.rfind('@');
    // docker://IMAGE@DIGEST has no password.
    if (user == std::string_view::npos || contains(authority, "@sha256:")) {
        return std::string(word);
    }
    return std::string(word).erase(start + 3, user + 1);
}

} // namespace

std::string withoutUrlSecrets(std::string text) {
    if (text.find_first_of("?#%@") == std::string::npos) {
        return text;
    }
    std::string kept;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = std::min(text.find_first_of(wordEnd, at), text.size());
        const std::string_view word = std::string_view(text).substr(at, end - at);
        const std::size_t query = queryIn(word);
        kept += withoutPassword(word.substr(0, query));
        if (query != std::string_view::npos) {
            // A query that was decoded may have spaces in it, so it runs to its last parameter on the line.
            const std::size_t lineEnd = std::min(text.find_first_of("\n\"", end), text.size());
            for (std::size_t next = end; (next = text.find('&', next)) < lineEnd;) {
                end = next = std::min(text.find_first_of(wordEnd, next), text.size());
            }
            // The punctuation after it belongs to the sentence.
            end = text.find_last_not_of(".,:;)]'\\", end - 1) + 1;
        }
        kept += text.substr(end, 1);
        at = end + 1;
    }
    return kept;
}

std::string withoutBidiControls(std::string text) {
    // Embeddings, overrides and isolates, and the marks that move the digits beside them.
    constexpr std::array<std::string_view, 12> controls{"\xe2\x80\xaa", "\xe2\x80\xab", "\xe2\x80\xac", "\xe2\x80\xad",
                                                        "\xe2\x80\xae", "\xe2\x81\xa6", "\xe2\x81\xa7", "\xe2\x81\xa8",
                                                        "\xe2\x81\xa9", "\xe2\x80\x8e", "\xe2\x80\x8f", "\xd8\x9c"};
    for (std::size_t at = 0; (at = text.find_first_of("\xe2\xd8", at)) != std::string::npos; ++at) {
        for (const std::string_view control : controls) {
            if (text.compare(at, control.size(), control) == 0) {
                text.replace(at, control.size(), "\uFFFD");
            }
        }
    }
    return text;
}

} // namespace headroom
