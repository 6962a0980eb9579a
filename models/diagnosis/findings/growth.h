#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// The Cluster Autoscaler gives a machine this long to join.
inline constexpr std::chrono::minutes provisionTime{15};
/// Either autoscaler reacts within half a minute; its status and events follow.
inline constexpr std::chrono::minutes reactionTime{2};

/// A group with fresh nodes that could hold the pod, or may.
struct Prospect {
    const GroupInfo& group;
    std::vector<const Judged*> candidates; ///< Best first; never empty.

    const Judged& best() const { return *candidates.front(); }
};

/// Whether the Cluster Autoscaler is adding such a node, and if not, why.
Finding diagnoseAutoscalerGrowth(const PodQuery& query, const Prospect& prospect);
/// Whether Karpenter is launching such a node, and if not, why.
Finding diagnoseKarpenterGrowth(const PodQuery& query, const Prospect& prospect);

/// Where the Cluster Autoscaler's picture of that node keeps it from adding one.
std::optional<Finding> diagnoseTemplate(const PodQuery& query, const Prospect& prospect, const Strings& objections);
/// For a NodeClaim that is not a working node yet: whether it is starting, or why not.
Finding diagnoseNodeClaim(const PodQuery& query, const GroupInfo& group, const NodeClaim& claim);
/// The name of the NodeClaim that Karpenter has lately said it is starting for the pod. Empty where there is none.
std::string nominatedClaim(const PodQuery& query);
/// Whether the autoscaler has said that it is growing this group for the pod.
bool wasTriggeredFor(const PodQuery& query, const NodeGroup& group);

bool coversRequests(const Resources& amounts, const PodRequirements& requirements);

Finding autoscalerDown(const PodQuery& query, const GroupInfo& group);
Finding cloudRefusal(const GroupInfo& group, const std::string& error, const std::string& claim = "");
/// For a unit that is failing. Where its status has no error, that of the `event` counts, if there is one.
Finding unitFailure(const GroupInfo& group, const ScalingUnit& unit, const Event* event = nullptr);
/// For what keeps a group from growing.
Finding blockedBy(Evidence evidence, Fix fix);
/// For a group that could grow, where nothing shows that it is growing.
Finding awaitingAutoscaler(const PodQuery& query, const Prospect& prospect);
/// For groups of which nothing tells what a node looks like.
Finding diagnoseUnknownGroups(const PodQuery& query, const Strings& names);

} // namespace headroom
