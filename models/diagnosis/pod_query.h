#pragma once

#include "diagnosis/cluster_model.h"
#include "diagnosis/finding.h"
#include "diagnosis/messages.h"
#include "diagnosis/node_verdicts.h"
#include "placement/pack.h"

namespace headroom {

/// The other pods that wait, once they have been packed.
struct PodsAhead {
    const Simulation& simulation;
    const GrowthLimits& limits;
    bool haveTakenNewNodes = false; ///< They got all that are coming, or that the limits allow.
};

/// How the question is put.
struct PodContext {
    bool exists = false;         ///< The pod is really pending, and may take a node that is on its way.
    bool needsAdmission = false; ///< The pod has yet to be created, so quotas count.
    std::int64_t replicas = 1;   ///< How many such pods the quotas must admit.
    Seconds waited{0};
    std::vector<const Event*> events; ///< Newest first.
    const PodsAhead* ahead = nullptr;
    std::optional<Cause> mended; ///< Set for the replay of a fix for this cause.
};

/// One pod put to one cluster.
struct PodQuery {
    const ClusterModel& model;
    const NodeVerdicts& nodes;
    const PodContext context;
    const ClusterSnapshot& snapshot = model.snapshot();
    const Pod& pod = nodes.pod;
    const Placement& placement = nodes.placement;
    /// Why the Cluster Autoscaler last added no node for the pod. Absent where its last word is not a refusal.
    const std::optional<std::vector<Reason>> refusal = scaleUpRefusal(context.events);

    /// The newest event with one of these reasons.
    const Event* latest(std::initializer_list<std::string_view> reasons) const;
    bool isLeftOver() const { return context.ahead && context.ahead->haveTakenNewNodes; }
};

/// Of a verdict's uncertain obstacles, the one that best explains the others. It must have one.
const Obstacle& mainGap(const Verdict& verdict);

} // namespace headroom
