#pragma once

#include "analysis/analysis.h"

namespace headroom {

/// What one pod takes of its node.
struct PodShare {
    double node = 0; ///< The shares of a node's pods may add up to more than 1.
    double gpus = 0; ///< Physical ones, of which a slice is a part.
};

class PodShares {
public:
    explicit PodShares(const Analysis& analysis);

    /// DaemonSet and static pods take nothing.
    PodShare of(const Pod& pod, const NodeInfo& nodeInfo) const;

private:
    std::unordered_map<std::string, PodShare> m_ofGpus; ///< By the pod's path.
};

} // namespace headroom
