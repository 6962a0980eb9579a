#pragma once

#include "options/program.h"

namespace headroom {

/// The values of --page, in the order of Page.
const Strings& pageFlagNames();
Program windowProgram();

} // namespace headroom
