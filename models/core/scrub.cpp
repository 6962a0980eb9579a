#include "core/scrub.h"

#include "core/text.h"

#include <array>

namespace headroom {
namespace {

constexpr std::string_view urlEnd = " \t\r\n\"'`<>";

/// Drops what follows the mark at `query`, but for punctuation that belongs to the sentence around it.
void dropQuery(std::string& text, std::size_t query) {
    const std::size_t end = std::min(text.find_first_of(urlEnd, query), text.size());
    const std::size_t last = text.find_last_not_of(".,:;)]\\", end - 1);
    text.erase(query, last + 1 - query);
}

} // namespace

std::string withoutUrlSecrets(std::string text) {
    for (std::size_t at = 0; (at = text.find("://", at)) != std::string::npos;) {
        at += 3;
        const std::string_view url = std::string_view(text).substr(at, text.find_first_of(urlEnd, at) - at);
        const std::string_view authority = url.substr(0, url.find_first_of("/?"));
        // docker://IMAGE@DIGEST has no password.
        if (const std::size_t user = authority.rfind('@');
            user != std::string::npos && !contains(authority, "@sha256:")) {
            text.erase(at, user + 1);
        }
    }
    // Go's errors also quote a request by its path alone.
    for (std::size_t at = 0; (at = text.find('?', at)) != std::string::npos; ++at) {
        const std::size_t start = text.find_last_of(urlEnd, at) + 1;
        const std::string_view word = std::string_view(text).substr(start, text.find_first_of(urlEnd, at) - start);
        if (contains(before(word, "?"), "://") ||
            (contains(before(word, "?"), "/") && contains(after(word, "?"), "="))) {
            dropQuery(text, at);
        }
        at = std::min(text.find_first_of(urlEnd, at), text.size());
    }
    return text;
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
