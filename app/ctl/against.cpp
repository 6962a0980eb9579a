#include "ctl/against.h"

#include "preflight/basis.h"

#include <fmt/format.h>

namespace headroom {

Flag againstFlag() {
    return {"--against", "cluster|files",
            "What to judge profiles against. The default is the files for a Nebari config that has node groups, and "
            "otherwise the cluster, if one is read."};
}

Result<void> checkAgainst(const Invocation& call) {
    if (call.has("against") && !includes(split(againstFlag().value, "|"), call.value("against"))) {
        return failure(Stage::Usage, fmt::format("--against cannot be \"{}\".", call.value("against")),
                       "Give cluster or files.");
    }
    return {};
}

bool judgesOnCluster(const Invocation& call, const ConfigDraft& draft) {
    return call.has("against") ? call.value("against") == "cluster"
                               : Basis::defaultsToCluster(**draft.config(), draft.isReadOnly());
}

} // namespace headroom
