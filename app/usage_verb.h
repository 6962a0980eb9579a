#pragma once

#include "invocation.h"
#include "reading.h"

namespace headroom {

/// What the cluster uses now, or used when the snapshot was saved. Null for a dump that does not say.
/// With no `prometheus`, the one in the context's settings is asked.
std::shared_ptr<const UsageMetrics> measureUse(const SourceOptions& source, const std::optional<Context>& context,
                                               const ClusterSnapshot& snapshot, const std::string& prometheus = "");

namespace verb {

Result<int> usage(const Invocation& call);

} // namespace verb
} // namespace headroom
