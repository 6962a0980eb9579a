#include "window/program.h"

namespace headroom {

const Strings& pageFlagNames() {
    static const Strings names{"overview", "groups",   "gpus",    "pending", "users",
                               "workers",  "profiles", "what-if", "cost",    "clusters"};
    return names;
}

Program windowProgram() {
    return {.name = "headroom",
            .meaning = "A dashboard of node groups, GPUs, pending pods and Dask workers for a Kubernetes cluster. With "
                       "no kubeconfig, it opens an example cluster.",
            .example = "--context prod --page pending",
            .flags = withSharedFlags({{"--page", join(pageFlagNames(), "|"), "Open on this page."},
                                      {"--profiles", "FILE",
                                       "Open this Nebari config or values file on the Profiles page. May be repeated, "
                                       "for layers in Helm's order."}})};
}

} // namespace headroom
