#pragma once

#include "kube/cluster_client.h"
#include "preflight/preflight.h"

namespace headroom {

/// Why the API server would not create a pod.
struct PodRefusal {
    enum class Blame {
        Pod,     ///< It would refuse the hub too.
        Unclear, ///< It may be about this account, or about what was left out of the pod.
        Quota,   ///< The namespace is full today.
    };

    Blame blame = Blame::Unclear;
    std::string message;
};

/// What an API server has said of the pods of some profiles.
struct DryRuns {
    std::string ns;
    std::map<Json, std::optional<PodRefusal>> answers; ///< By manifest.
    std::string gap;                                   ///< Why it was not asked, or not about all, as a sentence.
};

/// Has the API server validate and admit each pod, and store none.
DryRuns dryRunPods(const Preflight& preflight, ClusterClient& cluster);
/// A pod that has changed since keeps its verdict.
void applyDryRuns(Preflight& preflight, const DryRuns& runs);

} // namespace headroom
