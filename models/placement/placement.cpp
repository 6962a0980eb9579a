#include "placement/placement.h"

#include <fmt/format.h>

#include <cmath>

namespace headroom {
namespace {

constexpr std::size_t mostChoices = 256;

Fit hasRoom(const NodeInfo& nodeInfo, std::string_view name, Quantity need, Quantity have) {
    if (const NodeShape* shape = nodeInfo.shape) {
        if (shape->accuracy == Accuracy::Unknown || shape->unknownResources.contains(name)) {
            return Fit::Unknown;
        }
        const bool isEstimated =
            shape->accuracy == Accuracy::Estimate && (name == resource::cpu || resource::isBytes(name));
        if (isEstimated && std::abs((need - have).toDouble()) < have.toDouble() * shape->margin) {
            return Fit::Unknown;
        }
    }
    return fitIf(need <= have);
}

Obstacle doubtAboutDaemons(const NodeInfo& nodeInfo) {
    Strings names;
    std::ranges::transform(nodeInfo.doubtfulDaemons, std::back_inserter(names), &Workload::name);
    return Obstacle::unseen(Fault::Hidden, "",
                            fmt::format("it is not known whether a new node has the labels for {} {}, which could "
                                        "leave too little room",
                                        names.size() == 1 ? "DaemonSet" : "DaemonSets", listed(names, 3)));
}

bool conflict(const HostPort& a, const HostPort& b) {
    return a.port == b.port && a.protocol == b.protocol &&
           (a.address == b.address || a.address.empty() || b.address.empty());
}

void judgeTaints(const Node& node, const Tolerations& tolerations, Verdict& verdict) {
    for (const Taint& taint : node.taints) {
        if (taint.repels() && !tolerated(taint, tolerations)) {
            verdict.obstacles.push_back({.rule = Rule::Taint, .taint = &taint});
        }
    }
}

/// Lower is better: missing the selector is worst, then the count of obstacles, then the count of gaps.
auto rankOf(const Verdict& verdict) {
    return std::tuple(verdict.fitOf(Rule::Selector) == Fit::No,
                      std::ranges::count(verdict.obstacles, true, &Obstacle::certain), verdict.obstacles.size());
}

} // namespace

Placement::Placement(const ClusterIndex& index, const Pod& pod, std::shared_ptr<const NeighbourRules> neighbours,
                     const VolumeLedger* ledger, const DeviceLedger* deviceLedger)
    : m_index(index),
      m_pod(pod),
      m_neighbours(std::move(neighbours)),
      m_volumes(index, pod, ledger),
      m_devices(index, pod, deviceLedger),
      m_general(m_volumes.general()),
      m_unseenPods(index.snapshot().source(Kind::Pod).gap()) {
    std::ranges::copy(m_devices.general().obstacles, std::back_inserter(m_general.obstacles));
    Requirements mentioned = m_volumes.labelRequirements();
    std::ranges::move(requirementsOf(pod.requirements.nodeSelector), std::back_inserter(mentioned));
    for (const NodeSelectorTerm& term : pod.requirements.nodeAffinity) {
        mentioned.insert(mentioned.end(), term.labels.begin(), term.labels.end());
    }
    for (const SpreadConstraint& constraint : pod.requirements.spread) {
        mentioned.push_back({constraint.topologyKey});
    }
    for (const std::string& key : m_neighbours->affinity.topologyKeys()) {
        mentioned.push_back({key});
    }
    for (const Requirement& requirement : mentioned) {
        Strings& values = m_labelsOfInterest[std::string(label::canonical(requirement.key))];
        values.insert(values.end(), requirement.values.begin(), requirement.values.end());
    }
}

Verdict Placement::judge(const Site& site) const {
    const NodeInfo& nodeInfo = site.nodeInfo();
    const PodRequirements& requirements = m_pod.requirements;
    Verdict verdict = m_general;
    if (const Fit fit = site.isSelectedBy(requirements); fit != Fit::Yes) {
        const auto unknown =
            std::ranges::find_if(m_labelsOfInterest, [&](const auto& each) { return site.isUnknown(each.first); });
        verdict.require(fit, {Rule::Selector, true, unknown == m_labelsOfInterest.end() ? "" : unknown->first});
        if (fit == Fit::No) {
            // Nothing else about a node matters to a pod that was not meant for it.
            return verdict;
        }
    }

    if (nodeInfo.model->cordoned &&
        !tolerated({"node.kubernetes.io/unschedulable", "", Effect::NoSchedule}, requirements.tolerations)) {
        verdict.obstacles.push_back({Rule::Cordon});
    }
    judgeTaints(*nodeInfo.model, requirements.tolerations, verdict);
    if (nodeInfo.isFresh() && !nodeInfo.shape->taintsKnown) {
        verdict.require(Fit::Unknown, {Rule::Taint});
    }
    if (nodeInfo.isFresh() && !nodeInfo.shape->gap.empty()) {
        verdict.obstacles.push_back(Obstacle::unseen(Fault::Hidden, "", nodeInfo.shape->gap));
    }

    std::vector<const Pod*> rivals;
    std::ranges::copy_if(nodeInfo.nominated, std::back_inserter(rivals), [&](const Pod* other) {
        return other->requirements.priority >= requirements.priority &&
               (other->name != m_pod.name || other->ns != m_pod.ns);
    });
    judgeRoom(nodeInfo, rivals, verdict);
    judgePorts(nodeInfo.portHolders, verdict);
    judgePorts(rivals, verdict);
    m_neighbours->affinity.judge(site, rivals, verdict);
    m_neighbours->spread.judge(site, rivals, verdict);
    m_volumes.judge(site, verdict);
    m_devices.judge(site, verdict);
    if (!m_unseenPods.empty() && !nodeInfo.isFresh()) {
        verdict.obstacles.push_back(Obstacle::unseen(Fault::Hidden, "", m_unseenPods));
    }
    return verdict;
}

void Placement::judgeRoom(const NodeInfo& nodeInfo, const std::vector<const Pod*>& rivals, Verdict& verdict) const {
    const auto check = [&](Rule rule, std::string_view name, Quantity need) {
        Quantity have = nodeInfo.free(name);
        for (const Pod* rival : rivals) {
            have = have - (rule == Rule::PodSlots ? need : rival->requirements.requests[name]);
        }
        if (const Fit fit = hasRoom(nodeInfo, name, need, have); fit != Fit::Yes) {
            verdict.require(fit, {rule, true, std::string(name), "", need, have});
        } else if (!nodeInfo.doubtfulDaemons.empty() &&
                   hasRoom(nodeInfo, name, need, have - nodeInfo.inDoubt(name)) != Fit::Yes) {
            appendUnique(verdict.obstacles, doubtAboutDaemons(nodeInfo));
        }
    };
    check(Rule::PodSlots, resource::pods, Quantity::fromUnits(1));
    for (const auto& [name, need] : m_pod.requirements.requests) {
        if (!m_index.classServing(name, nodeInfo)) {
            check(Rule::Resource, name, need);
        }
    }
}

void Placement::judgePorts(const std::vector<const Pod*>& others, Verdict& verdict) const {
    for (const HostPort& port : m_pod.requirements.hostPorts) {
        const auto holder = std::ranges::find_if(others, [&](const Pod* other) {
            return std::ranges::any_of(other->requirements.hostPorts,
                                       [&](const HostPort& held) { return conflict(port, held); });
        });
        if (holder != others.end()) {
            verdict.obstacles.push_back(
                {Rule::HostPort, true, fmt::format("{}/{}", port.port, port.protocol), (*holder)->path()});
        }
    }
}

std::vector<Labels> Placement::choicesFor(const NodeInfo& nodeInfo, const Labels& pinned) const {
    const OpenLabels& open = *nodeInfo.open;
    std::vector<Labels> choices{pinned};
    for (const auto& [key, wanted] : m_labelsOfInterest) {
        const auto choice = open.choices.find(key);
        if (choice == open.choices.end() || open.isUnknown(key) || pinned.contains(key) ||
            nodeInfo.node->labels.contains(key)) {
            continue;
        }
        std::vector<Labels> wider;
        for (const std::string& value : valuesFor(choice->second, wanted)) {
            for (Labels labels : choices) {
                labels[key] = value;
                wider.push_back(std::move(labels));
            }
        }
        if (!wider.empty() && wider.size() <= mostChoices) {
            choices = std::move(wider);
        }
    }
    return choices;
}

FreshVerdict Placement::judgeFresh(const NodeInfo& nodeInfo, const Labels& pinned) const {
    std::optional<FreshVerdict> best;
    for (const Labels& picked : choicesFor(nodeInfo, pinned)) {
        Verdict verdict = judge(Site(nodeInfo, &picked));
        const auto rank = rankOf(verdict);
        if (!best || rank < rankOf(*best)) {
            best = FreshVerdict{std::move(verdict), {}, picked};
        }
        if (const std::string* zone = findLabel(picked, label::zone); zone && rank == rankOf(*best)) {
            appendUnique(best->zones, *zone);
        }
    }
    return std::move(best).value_or(FreshVerdict());
}

Verdict judgeDaemon(const Pod& daemon, const NodeInfo& nodeInfo) {
    Verdict verdict;
    verdict.require(Site(nodeInfo).isSelectedBy(daemon.requirements), {Rule::Selector});
    judgeTaints(*nodeInfo.node, daemon.requirements.tolerations, verdict);
    // The DaemonSet controller adds tolerations for the node's own conditions.
    std::erase_if(verdict.obstacles, [](const Obstacle& each) { return each.taint && each.taint->isTransient(); });
    return verdict;
}

NodeInfo freshNode(const NodeShape& shape, const OpenLabels& open, const Records<Workload>& daemonSets) {
    NodeInfo nodeInfo{.node = &shape.node, .shape = &shape, .open = &open};
    std::set<std::string> represented;
    for (const auto& resident : shape.residents) {
        // A real pod has been through admission, so it tells more than its DaemonSet's template does.
        nodeInfo.add(*resident, true);
        if (resident->controller) {
            represented.insert(resident->ns + "/" + resident->controller->name);
        }
    }
    for (const auto& daemonSet : daemonSets) {
        if (daemonSet->deleting || represented.contains(daemonSet->path())) {
            continue;
        }
        if (const Fit fit = judgeDaemon(daemonSet->pod, nodeInfo).fit(); fit == Fit::Yes) {
            nodeInfo.add(daemonSet->pod, true);
        } else if (fit == Fit::Unknown) {
            nodeInfo.doubtfulDaemons.push_back(daemonSet.get());
        }
    }
    return nodeInfo;
}

} // namespace headroom
