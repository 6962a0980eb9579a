#pragma once

#include "diagnosis/finding.h"
#include "diagnosis/messages.h"
#include "diagnosis/node_verdicts.h"
#include "diagnosis/snippets.h"

namespace headroom {

/// How the question is put.
struct PodContext {
    bool exists = false;              ///< The pod is really pending, so its age and events count.
    bool needsAdmission = false;      ///< The pod has yet to be created, so quotas count.
    std::vector<const Event*> events; ///< Newest first.
    std::int64_t copies = 1;          ///< How many such pods are waiting.
    std::int64_t ahead = 0;           ///< How many more have been promised a node that is on its way.
    std::optional<Cause> mended;      ///< Set for the replay of a fix for this cause.

    std::int64_t contenders() const { return copies + ahead; }
};

/// One pod put to one cluster.
struct PodQuery {
    const ClusterModel& model;
    const NodeVerdicts& nodes;
    const PodContext context;
    const ClusterSnapshot& snapshot = model.snapshot();
    const Pod& pod = nodes.pod;
    const Placement& placement = nodes.placement;

    Seconds waited() const { return context.exists ? snapshot.ageOf(pod) : Seconds(0); }
    /// The newest event with one of these reasons.
    const Event* latest(std::initializer_list<std::string_view> reasons) const;
    /// Where the pod's spec is written.
    std::string specLocation() const { return pod.holder.specLocation(); }
    snippet::Style style() const;
    /// A kubectl command for this cluster, whatever the user's current context is.
    std::string kubectl(Strings arguments) const;
};

/// "node a-1", "a node of group user", "a g5.xlarge node of NodePool gpu".
std::string describeNode(const NodeInfo& nodeInfo, const GroupInfo& group);
/// "8Gi of memory", "2 cpu", "1 nvidia.com/gpu": exact, with a rounded figure beside a long one.
std::string describeAmount(std::string_view name, Quantity amount);
/// Of a verdict's uncertain obstacles, the one that best explains the others. It must have one.
const Obstacle& mainGap(const Verdict& verdict);
/// Why an uncertain obstacle could not be judged, as a clause.
std::string describeGap(const Obstacle& obstacle);

} // namespace headroom
