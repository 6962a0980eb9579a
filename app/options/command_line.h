#pragma once

#include "options/program.h"

namespace headroom {

/// Reads the words after the program's name. Where they ask for the help or the version, it prints that and gives
/// nothing.
Result<std::optional<Invocation>> parseCommandLine(const Program& program, const Strings& words);

} // namespace headroom
