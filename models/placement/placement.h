#pragma once

#include "placement/affinity_rules.h"
#include "placement/spread_rules.h"
#include "placement/volume_rules.h"

namespace headroom {

/// The verdict on a fresh node, under the best choice of its open labels.
struct FreshVerdict : Verdict {
    Strings zones; ///< Where the zone is open and the pod cares: the zones in which it does this well.
};

/// kube-scheduler's hard rules for one pod, worked out once and then applied to any node.
/// The index and the pod must outlive it.
class Placement {
public:
    Placement(const ClusterIndex& index, const Pod& pod);

    Verdict judge(const NodeInfo& nodeInfo) const { return judge(Site(nodeInfo)); }
    FreshVerdict judgeFresh(const NodeInfo& nodeInfo) const;
    /// What rules out every node alike, or cannot be judged for any.
    const Verdict& general() const { return m_general; }
    /// How many such pods a node holds when it has only its system pods.
    std::int64_t copiesOn(const NodeInfo& nodeInfo) const;

private:
    Verdict judge(const Site& site) const;
    void judgeRoom(const NodeInfo& nodeInfo, const std::vector<const Pod*>& rivals, Verdict& verdict) const;
    void judgePorts(const std::vector<const Pod*>& others, Verdict& verdict) const;
    std::vector<Labels> choicesFor(const OpenLabels& open) const;

    const Pod& m_pod;
    AffinityRules m_affinity;
    SpreadRules m_spread;
    VolumeRules m_volumes;
    Verdict m_general;
    std::string m_unseenPods;
    std::map<std::string, Strings, std::less<>> m_labelsOfInterest; ///< With the values that the pod mentions.
};

/// Whether a DaemonSet's pod would run on this node: its selector, and the taints that it does not tolerate.
Verdict judgeDaemon(const Pod& daemon, const NodeInfo& nodeInfo);
/// A node of this shape, with the DaemonSet pods that would start on it. Its arguments must outlive it.
NodeInfo freshNode(const NodeShape& shape, const OpenLabels& open, const Records<Workload>& daemonSets);

} // namespace headroom
