#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace headroom {

using WordSet = std::unordered_set<std::string>;

/// Its runs of letters and digits, in lower case.
WordSet wordsOf(std::string_view text);

/// Whether a word tells nothing of a person: one of vocabulary.txt, a part of an instance type, a small figure, or
/// several of these in CamelCase. One of `userWords` passes only where an answer may depend on it.
bool isCommonWord(std::string_view word, const WordSet& userWords = {});

} // namespace headroom
