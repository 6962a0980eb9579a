#include "placement/cluster_index.h"

#include <set>

namespace headroom {
namespace {

const Labels& labelsOf(const Host* host) {
    return host->node->labels;
}

const Labels& labelsOf(const Resident& resident) {
    return resident.pod->labels;
}

/// Narrows `all` by one of the selector's lists of values, if it has any. A key is indexed on its first use.
template <class Item, class Index>
std::vector<Item> candidatesFor(const Requirements& selector, const std::vector<Item>& all, Index& index) {
    const auto listing = std::ranges::find(selector, Operator::In, &Requirement::op);
    if (listing == selector.end()) {
        return all;
    }
    const auto [entry, isNew] = index.try_emplace(listing->key);
    auto& byValue = entry->second;
    if (isNew) {
        for (const Item& item : all) {
            if (const std::string* value = findLabel(labelsOf(item), listing->key)) {
                byValue[*value].push_back(item);
            }
        }
    }
    std::vector<Item> candidates;
    for (const std::string& value : std::set(listing->values.begin(), listing->values.end())) {
        if (const auto found = byValue.find(value); found != byValue.end()) {
            candidates.insert(candidates.end(), found->second.begin(), found->second.end());
        }
    }
    return candidates;
}

} // namespace

ClusterIndex::ClusterIndex(const ClusterSnapshot& snapshot) : m_snapshot(&snapshot) {
    m_hosts.reserve(snapshot.nodes.size());
    std::map<std::tuple<bool, const Taints&, const Resources&, const Resources&>, const Node*> models;
    for (const auto& node : snapshot.nodes) {
        m_byName[node->name] = m_hosts.size();
        Host& host = m_hosts.emplace_back(Host{node.get(), m_hosts.size()});
        host.csiNode = findRecord(snapshot.csiNodes, node->name);
        host.model = models.try_emplace({node->cordoned, node->taints, node->allocatable, node->capacity}, node.get())
                         .first->second;
    }
    Residents repelling;
    m_residents.reserve(snapshot.pods.size());
    for (const auto& pod : snapshot.pods) {
        const bool isPlaced = !pod->nodeName.empty();
        Host* host = hostNamed(isPlaced ? pod->nodeName : pod->nominatedNode);
        if (!host) {
            continue;
        }
        if (!isPlaced) {
            host->nominated.push_back(pod.get());
            continue;
        }
        host->add(*pod, pod->isDaemon() || pod->isStatic());
        m_residents.push_back({pod.get(), host});
        if (!pod->demands.antiAffinity.empty()) {
            repelling.push_back(m_residents.back());
        }
    }
    gatherRepellers(repelling);
    for (const auto& attachment : snapshot.attachments) {
        if (Host* host = hostNamed(attachment->nodeName)) {
            host->attachments.push_back(attachment.get());
        }
    }
}

void ClusterIndex::gatherRepellers(const Residents& residents) {
    std::map<std::tuple<const std::string&, const PodAffinityTerm&>, std::size_t> positions;
    for (const Resident& resident : residents) {
        for (const PodAffinityTerm& term : resident.pod->demands.antiAffinity) {
            const auto [entry, isNew] = positions.try_emplace(std::tie(resident.pod->ns, term), m_repellers.size());
            if (isNew) {
                m_repellers.push_back({&term});
            }
            m_repellers[entry->second].residents.push_back(resident);
        }
    }
}

Host* ClusterIndex::hostNamed(std::string_view nodeName) {
    const Host* known = host(nodeName);
    return known ? &m_hosts[known->position] : nullptr;
}

const Host* ClusterIndex::host(std::string_view nodeName) const {
    const auto known = m_byName.find(nodeName);
    return known == m_byName.end() ? nullptr : &m_hosts[known->second];
}

const std::vector<const Host*>& ClusterIndex::hostsSelectedBy(const Demands& demands) const {
    const std::scoped_lock lock(m_remembering);
    const auto [entry, isNew] = m_selected.try_emplace({demands.nodeSelector, demands.nodeAffinity});
    if (isNew) {
        std::vector<const Host*> all;
        std::ranges::transform(m_hosts, std::back_inserter(all), [](const Host& each) { return &each; });
        std::ranges::copy_if(candidatesFor(requirementsOf(demands.nodeSelector), all, m_hostsByLabel),
                             std::back_inserter(entry->second),
                             [&](const Host* each) { return Site(*each).isSelectedBy(demands) == Fit::Yes; });
    }
    return entry->second;
}

const Residents& ClusterIndex::residentsMatching(const LabelSelector& selector) const {
    const std::scoped_lock lock(m_remembering);
    const auto [entry, isNew] = m_matching.try_emplace(selector);
    if (isNew && selector) {
        std::ranges::copy_if(candidatesFor(*selector, m_residents, m_residentsByLabel),
                             std::back_inserter(entry->second),
                             [&](const Resident& each) { return selects(selector, each.pod->labels); });
    }
    return entry->second;
}

} // namespace headroom
