#pragma once

#include "placement/affinity_rules.h"
#include "placement/device_rules.h"
#include "placement/spread_rules.h"
#include "placement/volume_rules.h"

namespace headroom {

/// The verdict on a fresh node, under the best choice of its open labels.
struct FreshVerdict : Verdict {
    Strings zones; ///< Where the zone is open and the pod cares: the zones in which it does this well.
    Labels picked; ///< That choice.
};

/// The rules that depend on where other pods are. Pods that are alike can share them.
struct NeighbourRules {
    NeighbourRules(const ClusterIndex& index, const Pod& pod, const Removed& removed = {})
        : affinity(index, pod, removed), spread(index, pod, removed) {}

    AffinityRules affinity;
    SpreadRules spread;
};

/// kube-scheduler's hard rules for one pod, worked out once and then applied to any node.
/// The index and the pod must outlive it.
class Placement {
public:
    Placement(const ClusterIndex& index, const Pod& pod)
        : Placement(index, pod, std::make_shared<NeighbourRules>(index, pod), nullptr, nullptr) {}
    Placement(const ClusterIndex& index, const Pod& pod, std::shared_ptr<const NeighbourRules> neighbours,
              const VolumeLedger* ledger, const DeviceLedger* deviceLedger);

    const Pod& pod() const { return m_pod; }
    const VolumeRules& volumes() const { return m_volumes; }
    const DeviceRules& devices() const { return m_devices; }
    Verdict judge(const NodeInfo& nodeInfo) const { return judge(Site(nodeInfo)); }
    /// `pinned` are open labels whose values are settled.
    FreshVerdict judgeFresh(const NodeInfo& nodeInfo, const Labels& pinned = {}) const;
    /// What rules out every node alike, or cannot be judged for any.
    const Verdict& general() const { return m_general; }

private:
    Verdict judge(const Site& site) const;
    void judgeRoom(const NodeInfo& nodeInfo, const std::vector<const Pod*>& rivals, Verdict& verdict) const;
    void judgePorts(const std::vector<const Pod*>& others, Verdict& verdict) const;
    std::vector<Labels> choicesFor(const NodeInfo& nodeInfo, const Labels& pinned) const;

    const ClusterIndex& m_index;
    const Pod& m_pod;
    std::shared_ptr<const NeighbourRules> m_neighbours;
    VolumeRules m_volumes;
    DeviceRules m_devices;
    Verdict m_general;
    std::string m_unseenPods;
    std::map<std::string, Strings, std::less<>> m_labelsOfInterest; ///< With the values that the pod mentions.
};

/// Whether a DaemonSet's pod would run on this node: its selector, and the taints that it does not tolerate.
Verdict judgeDaemon(const Pod& daemon, const NodeInfo& nodeInfo);
/// A node of this shape, with the DaemonSet pods that would start on it. Its arguments must outlive it.
NodeInfo freshNode(const NodeShape& shape, const OpenLabels& open, const Records<Workload>& daemonSets);

} // namespace headroom
