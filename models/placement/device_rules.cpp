#include "placement/device_rules.h"

#include <list>

namespace headroom {

DeviceRules::DeviceRules(const ClusterIndex& index, const Pod& pod, const DeviceLedger* ledger)
    : m_index(index), m_pod(pod), m_ledger(ledger) {
    const ClusterSnapshot& snapshot = index.snapshot();
    for (const DeviceClaimRef& ref : pod.requirements.deviceClaims) {
        const DeviceClaim* claim = find(ref);
        if (!claim) {
            ref.claim.empty() ? noteMissing(Kind::DeviceClaimTemplate, Fault::TemplateMissing, ref.claimTemplate, "")
                              : noteMissing(Kind::DeviceClaim, Fault::ClaimMissing, ref.claim, "");
            continue;
        }
        // A snapshot from before Headroom read requests has none.
        if (!claim->allocatedOn && (!claim->unjudged.empty() || claim->requests.empty())) {
            m_general.obstacles.push_back(Obstacle::unseen(
                Fault::DeviceUnjudged, claim->name, claim->unjudged.empty() ? "an empty spec" : claim->unjudged));
        }
        for (const DeviceChoice& choice : claim->requests | std::views::join) {
            if (!claim->allocatedOn && !findRecord(snapshot.deviceClasses, choice.deviceClass)) {
                noteMissing(Kind::DeviceClass, Fault::DeviceClassMissing, claim->name, choice.deviceClass);
            }
        }
        m_wanted.push_back({claim, !ref.claim.empty()});
    }
    if (!m_general.obstacles.empty()) {
        m_wanted.clear();
    }
}

const DeviceClaim* DeviceRules::find(const DeviceClaimRef& ref) const {
    const ClusterSnapshot& snapshot = m_index.snapshot();
    if (!ref.claim.empty()) {
        return findRecord(snapshot.deviceClaims, ref.claim, m_pod.ns);
    }
    // A pod that must move gets a new claim.
    const auto own = std::ranges::find_if(snapshot.deviceClaims, [&](const auto& each) {
        return m_pod.nodeName.empty() && each->ns == m_pod.ns && each->controller == Owner{"Pod", m_pod.name} &&
               (m_pod.requirements.deviceClaims.size() == 1 ||
                each->name.substr(0, each->name.rfind('-')) == m_pod.name + "-" + ref.name);
    });
    return own == snapshot.deviceClaims.end() || !m_pod.created
               ? findRecord(snapshot.deviceClaimTemplates, ref.claimTemplate, m_pod.ns)
               : own->get();
}

void DeviceRules::noteMissing(Kind kind, Fault fault, const std::string& claim, const std::string& detail) {
    const Source& source = m_index.snapshot().source(kind);
    const Condition* refusal = m_pod.unmet("PodScheduled");
    const bool schedulerAgrees =
        refusal && kind == Kind::DeviceClass && contains(refusal->message, detail + " does not exist");
    if (schedulerAgrees || m_index.snapshot().provesAbsence(kind, kind == Kind::DeviceClass ? "" : m_pod.ns)) {
        m_general.obstacles.push_back({.rule = Rule::DeviceClaim, .subject = claim, .detail = detail, .fault = fault});
    } else {
        m_general.obstacles.push_back(source.gap().empty() ? Obstacle::unseen(Fault::NotInDump, claim, source.resource)
                                                           : Obstacle::unseen(Fault::Hidden, "", source.gap()));
    }
}

const Node* DeviceRules::assumedNodeOf(const Wanted& wanted) const {
    return m_ledger && m_ledger->nodeOf.contains(wanted.claim) ? m_ledger->nodeOf.at(wanted.claim) : nullptr;
}

DeviceAllocation DeviceRules::allocateOn(const NodeInfo& nodeInfo) const {
    const ClusterSnapshot& snapshot = m_index.snapshot();
    std::vector<const DeviceClaim*> claims;
    std::list<DeviceClaim> made; // Two entries may name one template, and constraints hold within each.
    for (const Wanted& wanted : m_wanted) {
        if (!wanted.claim->allocatedOn && !assumedNodeOf(wanted)) {
            appendUnique(claims, wanted.isShared ? wanted.claim : &made.emplace_back(*wanted.claim));
        }
    }
    for (const auto& [name, need] : m_pod.requirements.requests) {
        if (const DeviceClass* serving = m_index.classServing(name, nodeInfo)) {
            const auto count = static_cast<int>(std::min<std::int64_t>(need.units(), 1'000'000));
            claims.push_back(&made.emplace_back(DeviceClaim{{name}, {{DeviceChoice{name, serving->name, {}, count}}}}));
        }
    }
    if (claims.empty()) {
        return {};
    }
    for (const Kind kind : {Kind::DeviceSlice, Kind::DeviceClaim}) {
        if (const Source& source = snapshot.source(kind); !source.isComplete()) {
            return {{}, Obstacle::unseen(Fault::Hidden, "", source.gap())};
        }
    }
    const Condition* refusal = m_pod.unmet("PodScheduled");
    if (!snapshot.provesAbsence(Kind::DeviceSlice) &&
        !(refusal && contains(refusal->message, "cannot allocate all claims"))) {
        return {{}, Obstacle::unseen(Fault::NotInDump, claims[0]->name, snapshot.source(Kind::DeviceSlice).resource)};
    }
    // A fresh node that is a copy of a real one has that node's name, and would publish the same.
    if (nodeInfo.isFresh() && !m_index.nodeInfo(nodeInfo.node->name)) {
        return {{}, Obstacle::unseen(Fault::DevicesUnpublished, claims[0]->name)};
    }
    const bool isNew = nodeInfo.isFresh() || nodeInfo.position >= m_index.nodeInfos().size();
    PublishedDevices published = m_index.devicesOn(nodeInfo.node->name);
    for (PublishedDevice& each : published) {
        each.isAllocated = (each.isAllocated && !isNew) || (m_ledger && m_ledger->taken.contains(nodeInfo.node) &&
                                                            m_ledger->taken.at(nodeInfo.node).contains(each.device));
    }
    std::ranges::copy(m_index.devicesOn(""), std::back_inserter(published));
    return allocateDevices(claims, published, snapshot.deviceClasses);
}

void DeviceRules::judge(const Site& site, Verdict& verdict) const {
    if (m_wanted.empty() && m_index.snapshot().deviceClasses.empty()) {
        return;
    }
    for (const Wanted& wanted : m_wanted) {
        const Node* assumed = assumedNodeOf(wanted);
        const auto& allocatedOn = wanted.claim->allocatedOn;
        verdict.require(allocatedOn ? site.matches(*allocatedOn) : fitIf(!assumed || assumed == site.nodeInfo().node),
                        {.rule = Rule::Devices, .subject = wanted.claim->name, .fault = Fault::AllocatedElsewhere});
    }
    if (auto obstacle = allocateOn(site.nodeInfo()).obstacle) {
        verdict.obstacles.push_back(std::move(*obstacle));
    }
}

void DeviceRules::take(const NodeInfo& nodeInfo, DeviceLedger& ledger) const {
    for (const Device* device : allocateOn(nodeInfo).devices) {
        ledger.taken[nodeInfo.node].insert(device);
    }
    for (const Wanted& wanted : m_wanted) {
        if (wanted.isShared) {
            ledger.nodeOf.emplace(wanted.claim, nodeInfo.node);
        }
    }
}

} // namespace headroom
