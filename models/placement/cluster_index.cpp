#include "placement/cluster_index.h"

#include <set>

namespace headroom {
namespace {

const Labels& labelsOf(const NodeInfo* nodeInfo) {
    return nodeInfo->node->labels;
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

SlicesByPool currentSlices(const ClusterSnapshot& snapshot) {
    SlicesByPool pools;
    for (const auto& slice : snapshot.deviceSlices) {
        pools[{slice->driver, slice->pool}].push_back(slice.get());
    }
    for (auto& [pool, slices] : pools) {
        const DeviceSlice* newest = std::ranges::max(slices, {}, &DeviceSlice::generation);
        std::erase_if(slices, [&](const DeviceSlice* each) { return each->generation < newest->generation; });
    }
    return pools;
}

ClusterIndex::ClusterIndex(const ClusterSnapshot& snapshot) : m_snapshot(&snapshot) {
    m_nodeInfos.reserve(snapshot.nodes.size());
    std::map<std::tuple<bool, const Taints&, const Resources&, const Resources&>, const Node*> models;
    for (const auto& node : snapshot.nodes) {
        m_byName[node->name] = m_nodeInfos.size();
        NodeInfo& nodeInfo = m_nodeInfos.emplace_back(NodeInfo{node.get(), m_nodeInfos.size()});
        nodeInfo.csiNode = findRecord(snapshot.csiNodes, node->name);
        nodeInfo.model =
            models.try_emplace({node->cordoned, node->taints, node->allocatable, node->capacity}, node.get())
                .first->second;
    }
    Residents repelling;
    m_residents.reserve(snapshot.pods.size());
    for (const auto& pod : snapshot.pods) {
        const bool isPlaced = !pod->nodeName.empty();
        NodeInfo* nodeInfo = nodeNamed(isPlaced ? pod->nodeName : pod->nominatedNode);
        if (!nodeInfo) {
            if (isPlaced) {
                m_strays.push_back(pod.get());
            }
            continue;
        }
        if (!isPlaced) {
            nodeInfo->nominated.push_back(pod.get());
            continue;
        }
        nodeInfo->add(*pod, pod->isDaemon() || pod->isStatic());
        m_residents.push_back({pod.get(), nodeInfo});
        if (!pod->requirements.antiAffinity.empty()) {
            repelling.push_back(m_residents.back());
        }
    }
    gatherRepellers(repelling);
    gatherDevices();
    for (const auto& attachment : snapshot.attachments) {
        if (NodeInfo* nodeInfo = nodeNamed(attachment->nodeName)) {
            nodeInfo->attachments.push_back(attachment.get());
        }
    }
}

void ClusterIndex::gatherRepellers(const Residents& residents) {
    std::map<std::tuple<const std::string&, const PodAffinityTerm&>, std::size_t> positions;
    for (const Resident& resident : residents) {
        for (const PodAffinityTerm& term : resident.pod->requirements.antiAffinity) {
            const auto [entry, isNew] = positions.try_emplace(std::tie(resident.pod->ns, term), m_repellers.size());
            if (isNew) {
                m_repellers.push_back({&term});
            }
            m_repellers[entry->second].residents.push_back(resident);
        }
    }
}

NodeInfo* ClusterIndex::nodeNamed(std::string_view nodeName) {
    const NodeInfo* known = nodeInfo(nodeName);
    return known ? &m_nodeInfos[known->position] : nullptr;
}

const NodeInfo* ClusterIndex::nodeInfo(std::string_view nodeName) const {
    const auto known = m_byName.find(nodeName);
    return known == m_byName.end() ? nullptr : &m_nodeInfos[known->second];
}

const std::vector<const NodeInfo*>& ClusterIndex::nodesSelectedBy(const PodRequirements& requirements) const {
    const std::scoped_lock lock(m_remembering);
    const auto [entry, isNew] = m_selected.try_emplace({requirements.nodeSelector, requirements.nodeAffinity});
    if (isNew) {
        std::vector<const NodeInfo*> all;
        std::ranges::transform(m_nodeInfos, std::back_inserter(all), [](const NodeInfo& each) { return &each; });
        std::ranges::copy_if(candidatesFor(requirementsOf(requirements.nodeSelector), all, m_nodesByLabel),
                             std::back_inserter(entry->second),
                             [&](const NodeInfo* each) { return Site(*each).isSelectedBy(requirements) == Fit::Yes; });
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

const Pod* ClusterIndex::userOf(const VolumeClaim& claim) const {
    const std::scoped_lock lock(m_remembering);
    if (!m_claimUsers) {
        m_claimUsers.emplace();
        for (const auto& pod : m_snapshot->pods) {
            for (const std::string& name : pod->requirements.claims) {
                if (!pod->nodeName.empty()) {
                    m_claimUsers->try_emplace(pod->ns + "/" + name, pod.get());
                }
            }
        }
    }
    const auto user = m_claimUsers->find(claim.path());
    return user == m_claimUsers->end() ? nullptr : user->second;
}

std::vector<const Volume*> ClusterIndex::volumesOpenTo(const VolumeClaim& claim) const {
    const std::scoped_lock lock(m_remembering);
    if (!m_volumesByClaim) {
        m_volumesByClaim.emplace();
        for (const auto& volume : m_snapshot->volumes) {
            (*m_volumesByClaim)[volume->claim].push_back(volume.get());
        }
    }
    std::vector<const Volume*> volumes;
    for (const std::string& owner : {claim.path(), std::string()}) {
        if (const auto found = m_volumesByClaim->find(owner); found != m_volumesByClaim->end()) {
            volumes.insert(volumes.end(), found->second.begin(), found->second.end());
        }
    }
    return volumes;
}

void ClusterIndex::gatherDevices() {
    std::set<DeviceId> allocated;
    for (const auto& claim : m_snapshot->deviceClaims) {
        allocated.insert(claim->devices.begin(), claim->devices.end());
    }
    for (const auto& [pool, slices] : currentSlices(*m_snapshot)) {
        // The scheduler allocates nothing from a pool until all its slices are there.
        if (std::ssize(slices) < slices[0]->poolSlices) {
            continue;
        }
        for (const DeviceSlice* slice : slices) {
            for (const Device& device : slice->devices) {
                m_devices[slice->nodeName].push_back(
                    {slice, &device, allocated.contains({slice->driver, slice->pool, device.name})});
            }
        }
    }
}

const PublishedDevices& ClusterIndex::devicesOn(std::string_view nodeName) const {
    static const PublishedDevices none;
    const auto found = m_devices.find(nodeName);
    return found == m_devices.end() ? none : found->second;
}

const DeviceClass* ClusterIndex::classServing(std::string_view resourceName, const NodeInfo& host) const {
    const auto& classes = m_snapshot->deviceClasses;
    const auto found = std::ranges::find(classes, resourceName, &DeviceClass::extendedResource);
    return found == classes.end() || host.model->capacity[resourceName].isPositive() || host.node->name.empty() ||
                   devicesOn(host.node->name).empty()
               ? nullptr
               : found->get();
}

} // namespace headroom
