#include "diagnosis/node_verdicts.h"

#include "diagnosis/distance.h"
#include "groups/gpu_hardware.h"

namespace headroom {

NodeVerdicts::NodeVerdicts(const Survey& survey, const Pod& subject)
    : pod(subject), placement(survey.index(), subject) {
    if (!pod.nodeName.empty()) {
        return;
    }
    const std::vector<const Host*>& selected = survey.index().hostsSelectedBy(pod.demands);
    m_nodes.reserve(selected.size());
    for (const Host* host : selected) {
        m_nodes.push_back(judge(*host, survey.hasGpus(*host)));
    }
    m_byPosition.resize(survey.index().hosts().size());
    notePlaces();
}

Judged NodeVerdicts::judge(const Host& host, bool hasGpus) const {
    Judged judged{{placement.judge(host)}, &host};
    judged.distance = distanceOf(judged, host, hasGpus);
    return judged;
}

void NodeVerdicts::notePlaces() {
    std::ranges::fill(m_byPosition, nullptr);
    for (const Judged& node : m_nodes) {
        m_byPosition[node.host->position] = &node;
    }
}

void NodeVerdicts::suppose(const Host& host, const std::function<void(Node&)>& edit) {
    if (!pod.nodeName.empty()) {
        return;
    }
    m_supposedNode = *host.node;
    edit(m_supposedNode);
    const Host& supposed = m_supposedHost.emplace(host.withNode(m_supposedNode));
    auto place =
        std::ranges::lower_bound(m_nodes, host.position, {}, [](const Judged& each) { return each.host->position; });
    if (m_byPosition[host.position]) {
        place = m_nodes.erase(place);
    }
    if (Site(supposed).isSelectedBy(pod.demands) == Fit::Yes) {
        m_nodes.insert(place, judge(supposed, gpuHardwareOf(m_supposedNode).has_value()));
    }
    notePlaces();
    m_scatteredRoom.reset();
}

JudgedNodes NodeVerdicts::of(const SurveyedGroup& group) const {
    JudgedNodes found;
    if (m_nodes.empty()) {
        return found;
    }
    for (const Host* host : group.hosts) {
        if (const Judged* node = m_byPosition[host->position]) {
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
            for (const auto& [name, need] : pod.demands.requests) {
                total.add(name, std::max(node.host->free(name), Quantity()));
            }
        }
    }
    const bool isEnough =
        std::ranges::all_of(pod.demands.requests, [&](const auto& each) { return total[each.first] >= each.second; });
    return m_scatteredRoom.emplace(isEnough && count > 1 ? std::optional(total) : std::nullopt);
}

} // namespace headroom
