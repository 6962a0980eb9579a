#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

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

/// Whether the autoscaler has said that it is growing this group for the pod.
bool wasTriggeredFor(const PodQuery& query, const NodeGroup& group);

Finding autoscalerDown(const PodQuery& query, const GroupInfo& group);
Finding cloudRefusal(const GroupInfo& group, const std::string& error, const std::string& claim = "");
/// For what keeps a group from growing.
Finding blockedBy(Evidence evidence, Fix fix);
/// For a group that could grow, where nothing shows that it is growing.
Finding awaitingAutoscaler(const PodQuery& query, const Prospect& prospect);
/// For groups of which nothing tells what a node looks like.
Finding diagnoseUnknownGroups(const PodQuery& query, const Strings& names);

} // namespace headroom
