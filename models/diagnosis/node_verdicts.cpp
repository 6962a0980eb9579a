#include "diagnosis/node_verdicts.h"

#include "diagnosis/distance.h"
#include "platforms/gpu_hardware.h"

namespace headroom {

NodeVerdicts::NodeVerdicts(const ClusterModel& model, const Pod& subject, const Simulation* simulation)
    : pod(subject), placement(simulation ? simulation->placementOf(subject) : Placement(model.index(), subject)) {
    if (!pod.nodeName.empty()) {
        return;
    }
    const std::vector<const NodeInfo*>& selected = model.index().nodesSelectedBy(pod.requirements);
    m_nodes.reserve(selected.size());
    for (const NodeInfo* nodeInfo : selected) {
        m_nodes.push_back(
            judge(simulation ? simulation->node(nodeInfo->position) : *nodeInfo, model.hasGpus(*nodeInfo)));
    }
    m_byPosition.resize(model.index().nodeInfos().size());
    notePlaces();
}

Judged NodeVerdicts::judge(const NodeInfo& nodeInfo, bool hasGpus) const {
    Judged judged{{placement.judge(nodeInfo)}, &nodeInfo};
    judged.distance = distanceOf(judged, nodeInfo, hasGpus);
    return judged;
}

void NodeVerdicts::notePlaces() {
    std::ranges::fill(m_byPosition, nullptr);
    for (const Judged& node : m_nodes) {
        m_byPosition[node.nodeInfo->position] = &node;
    }
}

void NodeVerdicts::suppose(const NodeInfo& nodeInfo, Node edited) {
    if (!pod.nodeName.empty()) {
        return;
    }
    m_supposedNode = std::move(edited);
    const NodeInfo& supposed = m_supposedInfo.emplace(nodeInfo.withNode(m_supposedNode));
    auto place = std::ranges::lower_bound(m_nodes, nodeInfo.position, {},
                                          [](const Judged& each) { return each.nodeInfo->position; });
    if (m_byPosition[nodeInfo.position]) {
        place = m_nodes.erase(place);
    }
    if (Site(supposed).isSelectedBy(pod.requirements) == Fit::Yes) {
        m_nodes.insert(place, judge(supposed, gpuHardwareOf(m_supposedNode).has_value()));
    }
    notePlaces();
    m_scatteredRoom.reset();
}

JudgedNodes NodeVerdicts::of(const GroupInfo& group) const {
    JudgedNodes found;
    if (m_nodes.empty()) {
        return found;
    }
    for (const NodeInfo* nodeInfo : group.nodeInfos) {
        if (const Judged* node = m_byPosition[nodeInfo->position]) {
            found.push_back(node);
        }
    }
    return found;
}

const std::optional<Resources>& NodeVerdicts::scatteredRoom() const {
    if (m_scatteredRoom) {
        return *m_scatteredRoom;
    }
    Resources total;
    int count = 0;
    for (const Judged& node : m_nodes) {
        if (std::ranges::all_of(node.obstacles, [](const Obstacle& each) { return each.rule == Rule::Resource; })) {
            ++count;
            for (const auto& [name, need] : pod.requirements.requests) {
                total.add(name, std::max(node.nodeInfo->free(name), Quantity()));
            }
        }
    }
    const bool isEnough = std::ranges::all_of(pod.requirements.requests,
                                              [&](const auto& each) { return total[each.first] >= each.second; });
    return m_scatteredRoom.emplace(isEnough && count > 1 ? std::optional(total) : std::nullopt);
}

} // namespace headroom
