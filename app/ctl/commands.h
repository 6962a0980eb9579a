#pragma once

#include "options/program.h"

namespace headroom {

// Each is defined in the file of its name, beside the code of its commands.
Commands clusterCommands();
Command usageCommand();
Commands historyCommands();
Commands exportCommands();
Commands contextCommands();
Commands actionCommands();
Commands profileCommands();

Program ctlProgram();

} // namespace headroom
