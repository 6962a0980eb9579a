#include "ctl/commands.h"

namespace headroom {

Program ctlProgram() {
    Subcommands looking = clusterCommands();
    looking.push_back(usageCommand());
    looking.push_back(checkCommand());
    Subcommands past = startCommands();
    std::ranges::move(historyCommands(), std::back_inserter(past));
    past.push_back(recordCommand());
    return {.name = "headroomctl",
            .meaning = "Node groups, GPUs, Dask workers and the root causes of pending pods, from a Kubernetes cluster "
                       "or a dump of one.",
            .example = "pending --context prod -n hub",
            .flags = withSharedFlags({{"-o", "table|json", "The format. The default is a table."},
                                      {"--output", "table|json", "The same as -o."}}),
            .families = {{"Commands that show the cluster", std::move(looking)},
                         {"Commands on the past", std::move(past)},
                         {"Commands that write a file", exportCommands()},
                         {"Commands on contexts", contextCommands()},
                         {"Commands that change the cluster", actionCommands()},
                         {"Commands for a class", classCommands()},
                         {"Commands on a Nebari config or a hub's values files", profileCommands()}},
            .exitCodes =
                "0 done; 1 `fit`, `rehearse` or `profiles check` found something that cannot run, `check` found a "
                "cluster that is not ok, or an action was not done; 2 bad usage, input or connection."};
}

} // namespace headroom
