#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// Follows one requested GPU resource from the hardware through the driver and the device plugin to what the node
/// advertises. It returns the first broken link, and nothing where all hold or the node has no such hardware.
std::optional<Finding> followGpuChain(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                                      const std::string& name);

} // namespace headroom
