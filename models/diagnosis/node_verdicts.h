#pragma once

#include "diagnosis/cluster_model.h"
#include "placement/placement.h"
#include "placement/simulation.h"

namespace headroom {

struct Judged : FreshVerdict {
    const NodeInfo* nodeInfo = nullptr;
    double distance = 0; ///< See distanceOf().
};

using JudgedNodes = std::vector<const Judged*>;

/// One pod's verdict on each existing node that its selector matches. A pod that is already placed has none.
/// The model's snapshot and the pod must outlive it.
class NodeVerdicts {
public:
    /// With a `simulation`, the nodes are as that has them.
    NodeVerdicts(const ClusterModel& model, const Pod& subject, const Simulation* simulation);
    NodeVerdicts(const NodeVerdicts&) = delete;
    NodeVerdicts& operator=(const NodeVerdicts&) = delete;

    const Pod& pod;
    const Placement placement;

    const std::vector<Judged>& all() const { return m_nodes; }
    JudgedNodes of(const GroupInfo& group) const;
    /// The sum of what is free on the nodes that only lack room, where that would be enough for the pod.
    const std::optional<Resources>& scatteredRoom() const;

    /// Judges one node again, as if it were `edited`. It may be called once.
    void suppose(const NodeInfo& nodeInfo, Node edited);

private:
    Judged judge(const NodeInfo& nodeInfo, bool hasGpus) const;
    void notePlaces();

    std::vector<Judged> m_nodes;
    std::vector<const Judged*> m_byPosition; ///< Null for a host that is not selected.
    Node m_supposedNode;
    std::optional<NodeInfo> m_supposedInfo;
    mutable std::optional<std::optional<Resources>> m_scatteredRoom; ///< Each full group asks for it.
};

} // namespace headroom
