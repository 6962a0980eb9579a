#pragma once

#include "placement/host.h"

#include <mutex>
#include <unordered_map>

namespace headroom {

/// A pod that has a node.
struct Resident {
    const Pod* pod = nullptr;
    const Host* host = nullptr;
};

using Residents = std::vector<Resident>;

/// One required anti-affinity term, with the placed pods of one namespace that have it.
struct Repellers {
    const PodAffinityTerm* term = nullptr;
    Residents residents;
};

/// A snapshot's pods, sorted onto its nodes. The snapshot must outlive it.
/// Many pending pods ask it the same, so it remembers its answers. Any thread may ask.
class ClusterIndex {
public:
    explicit ClusterIndex(const ClusterSnapshot& snapshot);

    const ClusterSnapshot& snapshot() const { return *m_snapshot; }
    const std::vector<Host>& hosts() const { return m_hosts; }
    const Host* host(std::string_view nodeName) const;
    const std::vector<Repellers>& repellers() const { return m_repellers; }

    /// Those that the pod's node selector and required node affinity match.
    const std::vector<const Host*>& hostsSelectedBy(const Demands& demands) const;
    /// In every namespace.
    const Residents& residentsMatching(const LabelSelector& selector) const;

private:
    /// By a label's key, and then its value.
    template <class Item>
    using ByLabel = std::map<std::string, std::unordered_map<std::string_view, std::vector<Item>>>;

    Host* hostNamed(std::string_view nodeName);
    void gatherRepellers(const Residents& residents);

    const ClusterSnapshot* m_snapshot;
    std::vector<Host> m_hosts;
    std::unordered_map<std::string_view, std::size_t> m_byName;
    Residents m_residents;
    std::vector<Repellers> m_repellers;

    mutable std::mutex m_remembering;
    mutable std::map<std::pair<Labels, NodeAffinity>, std::vector<const Host*>> m_selected;
    mutable std::map<LabelSelector, Residents> m_matching;
    mutable ByLabel<const Host*> m_hostsByLabel;
    mutable ByLabel<Resident> m_residentsByLabel;
};

} // namespace headroom
