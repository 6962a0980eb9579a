#pragma once

#include <string_view>

namespace headroom {

/// Whether a word tells nothing of a person: one of Kubernetes, of the platforms or of their messages, as listed in
/// vocabulary.txt; a part of an instance type; a small figure; or several of these in CamelCase.
bool isCommonWord(std::string_view word);

} // namespace headroom
