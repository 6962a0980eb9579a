#include "core/shell.h"

#include <cctype>

namespace headroom {
namespace {

std::string shellWord(const std::string& word) {
    const auto isSafe = [](unsigned char c) {
        return std::isalnum(c) != 0 || contains("-_./=:,@%+", std::string(1, char(c)));
    };
    if (!word.empty() && std::ranges::all_of(word, isSafe)) {
        return word;
    }
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return quoted + "'";
}

} // namespace

std::string shellCommand(const Strings& words) {
    Strings quoted;
    std::ranges::transform(words, std::back_inserter(quoted), shellWord);
    return join(quoted, " ");
}

} // namespace headroom
