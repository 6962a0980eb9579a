#pragma once

#include "placement/node_info.h"

#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace headroom {

/// A pod that has a node.
struct Resident {
    const Pod* pod = nullptr;
    const NodeInfo* nodeInfo = nullptr;
};

using Residents = std::vector<Resident>;

/// One required anti-affinity term, with the placed pods of one namespace that have it.
struct Repellers {
    const PodAffinityTerm* term = nullptr;
    Residents residents;
};

/// A device of a current and complete pool.
struct PublishedDevice {
    const DeviceSlice* slice = nullptr;
    const Device* device = nullptr;
    bool isAllocated = false;
};

using PublishedDevices = std::vector<PublishedDevice>;

/// By driver and pool.
using SlicesByPool = std::map<std::pair<std::string, std::string>, std::vector<const DeviceSlice*>>;

/// The slices of each pool's newest generation.
SlicesByPool currentSlices(const ClusterSnapshot& snapshot);

/// The part of a cluster that a Simulation takes away.
struct Removed {
    std::unordered_set<const Pod*> pods;
    std::unordered_set<std::size_t> nodes; ///< By position.
    bool isEverything = false;
};

/// A snapshot's pods, sorted onto its nodes. The snapshot must outlive it.
/// Many pending pods ask it the same, so it remembers its answers. Any thread may ask.
class ClusterIndex {
public:
    explicit ClusterIndex(const ClusterSnapshot& snapshot);

    const ClusterSnapshot& snapshot() const { return *m_snapshot; }
    const std::vector<NodeInfo>& nodeInfos() const { return m_nodeInfos; }
    const NodeInfo* nodeInfo(std::string_view nodeName) const;
    const std::vector<Repellers>& repellers() const { return m_repellers; }
    /// Placed pods whose node cannot be seen.
    const std::vector<const Pod*>& strays() const { return m_strays; }

    /// Those that the pod's node selector and required node affinity match.
    const std::vector<const NodeInfo*>& nodesSelectedBy(const PodRequirements& requirements) const;
    /// In every namespace.
    const Residents& residentsMatching(const LabelSelector& selector) const;
    /// A placed pod that uses the claim, or null.
    const Pod* userOf(const VolumeClaim& claim) const;
    /// The volumes that are kept for the claim, and then those that no claim has.
    std::vector<const Volume*> volumesOpenTo(const VolumeClaim& claim) const;
    /// With no name, those that belong to no one node.
    const PublishedDevices& devicesOn(std::string_view nodeName) const;
    /// The class whose devices serve a plain request for this resource on the node, or null.
    const DeviceClass* classServing(std::string_view resourceName, const NodeInfo& host) const;

private:
    /// By a label's key, and then its value.
    template <class Item>
    using ByLabel = std::map<std::string, std::unordered_map<std::string_view, std::vector<Item>>>;

    NodeInfo* nodeNamed(std::string_view nodeName);
    void gatherRepellers(const Residents& residents);
    void gatherDevices();

    const ClusterSnapshot* m_snapshot;
    std::vector<NodeInfo> m_nodeInfos;
    std::unordered_map<std::string_view, std::size_t> m_byName;
    Residents m_residents;
    std::vector<const Pod*> m_strays;
    std::vector<Repellers> m_repellers;
    std::unordered_map<std::string_view, PublishedDevices> m_devices;

    mutable std::mutex m_remembering;
    mutable std::map<std::pair<Labels, NodeAffinity>, std::vector<const NodeInfo*>> m_selected;
    mutable std::map<LabelSelector, Residents> m_matching;
    mutable ByLabel<const NodeInfo*> m_nodesByLabel;
    mutable ByLabel<Resident> m_residentsByLabel;
    mutable std::optional<std::unordered_map<std::string, const Pod*>> m_claimUsers; ///< By the claim's path.
    mutable std::optional<std::unordered_map<std::string_view, std::vector<const Volume*>>> m_volumesByClaim;
};

} // namespace headroom
