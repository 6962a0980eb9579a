#pragma once

#include "placement/placement.h"

namespace headroom {

/// The position of a node in the ClusterIndex. Nodes that a Simulation adds come after those.
using NodeId = std::size_t;

/// Changes laid over a ClusterIndex, which is never copied. It is for one thread.
/// The index, and every pod and template that it is given, must outlive it.
class Simulation {
public:
    explicit Simulation(const ClusterIndex& index) : m_index(index) {}
    /// A cluster of this node alone, with only its system pods. There only the pods' own number keeps one out, and
    /// each copy of a pod has disks of its own.
    Simulation(const ClusterIndex& index, const NodeInfo& only);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    const ClusterIndex& index() const { return m_index; }
    const NodeInfo& node(NodeId id) const;
    /// The existing nodes that the pod selects. Some may be closed.
    const std::vector<const NodeInfo*>& existingFor(const Pod& pod) const;
    const std::vector<NodeId>& added() const { return m_added; }
    bool isClosed(NodeId id) const { return m_cordoned.contains(id); }

    /// The pod's rules as things stand.
    Placement placementOf(const Pod& pod) const;
    /// The same, for one of a run of pods with the labels and rules of `like`. It follows later changes.
    Placement placementOf(const Pod& pod, const Pod& like);
    FreshVerdict filter(const Placement& placement, NodeId id) const;

    /// It also settles the open labels that were `picked` for the pod.
    void assume(const Placement& placement, NodeId id, const Labels& picked);
    /// Evicts those of an existing node's own pods that `leaves` is true of.
    void evict(NodeId id, const std::function<bool(const Pod&)>& leaves);
    void cordon(NodeId id) { m_cordoned.insert(id); }
    /// Unlike a cordoned node, it is no longer a domain to spread over.
    void removeNode(NodeId id);
    NodeId addNode(const NodeInfo& fresh, const Labels& picked);

private:
    struct Assumed {
        const Pod* pod = nullptr; ///< Null where only the node is new.
        NodeId node = 0;
        Disks disks;
    };

    NodeInfo& edit(NodeId id);
    void relabel(NodeId id, const Labels& labels);
    void note(Assumed assumed);
    std::shared_ptr<NeighbourRules> neighboursOf(const Pod& pod) const;
    void tell(NeighbourRules& rules, const Pod& owner, const Assumed& assumed) const;

    const ClusterIndex& m_index;
    Removed m_removed;
    std::unordered_set<NodeId> m_cordoned;
    std::unordered_map<NodeId, NodeInfo> m_changed;
    std::unordered_map<NodeId, Node> m_newNodes;
    std::vector<NodeId> m_added;
    std::vector<Assumed> m_assumed;
    VolumeLedger m_ledger;
    DeviceLedger m_deviceLedger;
    // Like pods come one after another, so only the last rules are kept current.
    const Pod* m_neighboursOf = nullptr;
    std::shared_ptr<NeighbourRules> m_neighbours;
};

} // namespace headroom
