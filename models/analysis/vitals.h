#pragma once

#include "analysis/cluster_view.h"
#include "analysis/cost/pricing.h"

namespace headroom {

/// A cluster in a few figures. Each is absent where it cannot be seen.
struct Vitals {
    std::optional<std::int64_t> pendingPods;  ///< Without placeholders.
    std::optional<std::int64_t> failedStarts; ///< Of hub servers, in the last day.
    std::optional<std::int64_t> users;        ///< The people whose server runs.
    std::optional<std::int64_t> gpusRequested;
    std::optional<std::int64_t> gpus; ///< The healthy ones, in the unit of gpuTotal().
    std::optional<Cost> cost;
};

Vitals vitalsOf(const ClusterView& view);

/// What somebody should act on, most urgent first. A pod that only waits its turn is not among them, and pods or nodes
/// that cannot be read are. With an `ns`, those of other namespaces are left out.
std::vector<Alert> findingsOf(const ClusterView& view, const std::string& ns = "");
/// The one finding of a cluster that gives no answer.
Alert unreachableFinding(const Error& error);

} // namespace headroom
