#include "placement/simulation.h"

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

bool isAboutCrowding(const Obstacle& obstacle) {
    constexpr std::array rules{Rule::Resource,        Rule::PodSlots,    Rule::HostPort,
                               Rule::PodAntiAffinity, Rule::VolumeLimit, Rule::Devices};
    return includes(rules, obstacle.rule);
}

} // namespace

Simulation::Simulation(const ClusterIndex& index, const NodeInfo& only)
    : m_index(index), m_removed{.isEverything = true}, m_ledger{.areCopiesUnshared = true} {
    NodeInfo empty = only.keeping([&](const Pod& pod) { return only.isFresh() || pod.isDaemon() || pod.isStatic(); });
    empty.nominated.clear();
    addNode(empty, {});
}

const NodeInfo& Simulation::node(NodeId id) const {
    const auto changed = m_changed.find(id);
    return changed == m_changed.end() ? m_index.nodeInfos()[id] : changed->second;
}

NodeInfo& Simulation::edit(NodeId id) {
    const auto changed = m_changed.find(id);
    return changed == m_changed.end() ? m_changed.emplace(id, m_index.nodeInfos()[id]).first->second : changed->second;
}

const std::vector<const NodeInfo*>& Simulation::existingFor(const Pod& pod) const {
    static const std::vector<const NodeInfo*> none;
    return m_removed.isEverything ? none : m_index.nodesSelectedBy(pod.requirements);
}

std::shared_ptr<NeighbourRules> Simulation::neighboursOf(const Pod& pod) const {
    auto rules = std::make_shared<NeighbourRules>(m_index, pod, m_removed);
    std::ranges::for_each(m_assumed, [&](const Assumed& each) { tell(*rules, pod, each); });
    return rules;
}

Placement Simulation::placementOf(const Pod& pod) const {
    return {m_index, pod, neighboursOf(pod), &m_ledger, &m_deviceLedger};
}

Placement Simulation::placementOf(const Pod& pod, const Pod& like) {
    if (m_neighboursOf != &like) {
        m_neighboursOf = &like;
        m_neighbours = neighboursOf(like);
    }
    return {m_index, pod, m_neighbours, &m_ledger, &m_deviceLedger};
}

FreshVerdict Simulation::filter(const Placement& placement, NodeId id) const {
    const NodeInfo& nodeInfo = node(id);
    FreshVerdict verdict =
        nodeInfo.isFresh() ? placement.judgeFresh(nodeInfo) : FreshVerdict{placement.judge(nodeInfo)};
    if (m_removed.isEverything && verdict.fitOf(Rule::Selector) != Fit::No) {
        std::erase_if(verdict.obstacles, std::not_fn(isAboutCrowding));
    }
    return verdict;
}

void Simulation::assume(const Placement& placement, NodeId id, const Labels& picked) {
    relabel(id, picked);
    NodeInfo& nodeInfo = edit(id);
    Disks disks = placement.volumes().take(Site(nodeInfo), m_ledger);
    placement.devices().take(nodeInfo, m_deviceLedger);
    nodeInfo.assume(placement.pod(), disks);
    note({&placement.pod(), id, std::move(disks)});
}

void Simulation::evict(NodeId id, const std::function<bool(const Pod&)>& leaves) {
    const NodeInfo& original = m_index.nodeInfos()[id];
    std::ranges::copy_if(original.pods, std::inserter(m_removed.pods, m_removed.pods.end()),
                         [&](const Pod* pod) { return leaves(*pod); });
    const bool hadNewcomers = m_changed.contains(id);
    NodeInfo& nodeInfo = edit(id) = original.keeping([this](const Pod& pod) { return !m_removed.pods.contains(&pod); });
    for (const Assumed& assumed : hadNewcomers ? std::span(m_assumed) : std::span<Assumed>()) {
        if (assumed.pod && assumed.node == id) {
            nodeInfo.assume(*assumed.pod, assumed.disks);
        }
    }
    m_neighboursOf = nullptr;
}

void Simulation::removeNode(NodeId id) {
    cordon(id);
    m_removed.nodes.insert(id);
    m_neighboursOf = nullptr;
}

NodeId Simulation::addNode(const NodeInfo& fresh, const Labels& picked) {
    const NodeId id = m_added.emplace_back(m_index.nodeInfos().size() + m_added.size());
    Node& own = m_newNodes[id] = *fresh.node;
    if (fresh.isFresh()) {
        own.labels[label::hostname] = fmt::format("new node {}", m_added.size());
    }
    m_changed.emplace(id, fresh.withNode(own)).first->second.position = id;
    relabel(id, picked);
    note({nullptr, id});
    return id;
}

void Simulation::relabel(NodeId id, const Labels& labels) {
    if (!labels.empty()) {
        Node& own = m_newNodes.at(id);
        own.labels.insert(labels.begin(), labels.end());
        edit(id).zone = findLabel(own.labels, label::zone);
    }
}

void Simulation::note(Assumed assumed) {
    if (m_neighboursOf) {
        tell(*m_neighbours, *m_neighboursOf, assumed);
    }
    m_assumed.push_back(std::move(assumed));
}

void Simulation::tell(NeighbourRules& rules, const Pod& owner, const Assumed& assumed) const {
    const PodRequirements& own = owner.requirements;
    const bool repels = assumed.pod && !assumed.pod->requirements.antiAffinity.empty();
    if (assumed.pod && (repels || !own.affinity.empty() || !own.antiAffinity.empty())) {
        rules.affinity.addPod(*assumed.pod, node(assumed.node));
    }
    if (!own.spread.empty()) {
        rules.spread.addPod(assumed.pod, node(assumed.node));
    }
}

} // namespace headroom
