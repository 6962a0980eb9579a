#pragma once

#include <string>

namespace headroom {

/// GKE cuts the cluster's and the pool's name once they pass 32 characters together.
inline constexpr std::size_t longestWholeGkeStem = 35;
/// "gke-CLUSTER-POOL", from the name of a node or of an instance group.
std::string gkeStem(const std::string& name);

} // namespace headroom
