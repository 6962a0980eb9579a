#pragma once

#include "core/text.h"

namespace headroom {

/// The words as one command line, each quoted where a POSIX shell needs it.
std::string shellCommand(const Strings& words);

} // namespace headroom
