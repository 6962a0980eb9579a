#pragma once

#include "options/program.h"

namespace headroom {

// Each is defined in the file of its name, beside the code of its commands.
Subcommands clusterCommands();
Subcommand usageCommand();
Subcommand checkCommand();
Subcommands historyCommands();
Subcommands startCommands();
Subcommand recordCommand();
Subcommands exportCommands();
Subcommands contextCommands();
Subcommands actionCommands();
Subcommands classCommands();
Subcommands profileCommands();

Program ctlProgram();

} // namespace headroom
