#include "placement/volume_rules.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace headroom {
namespace {

// The smallest cloud machines attach two data disks.
constexpr std::size_t disksThatAlwaysAttach = 2;

constexpr std::array zoneKeys{label::zone, label::region, "failure-domain.beta.kubernetes.io/zone",
                              "failure-domain.beta.kubernetes.io/region"};

/// Old volumes say where they are in labels, with "__" between several zones.
Requirements zoneLabelsOf(const Volume& volume) {
    Requirements requirements;
    for (const char* key : zoneKeys) {
        if (const std::string* value = findLabel(volume.labels, key); value && !value->empty()) {
            requirements.push_back({key, Operator::In, split(*value, "__")});
        }
    }
    return requirements;
}

Fit matchesZoneLabel(const Site& site, Requirement requirement) {
    if (!site.nodeInfo().isFresh() &&
        std::ranges::none_of(zoneKeys, [&](const char* key) { return site.label(key); })) {
        return Fit::Yes;
    }
    if (!site.label(requirement.key)) {
        requirement.key = std::string(label::canonical(requirement.key));
    }
    return site.matches(requirement);
}

Fit reaches(const Site& site, const Volume& volume) {
    Fit fit = fitIf(volume.nodeAffinity.empty());
    for (const NodeSelectorTerm& term : volume.nodeAffinity) {
        // The scheduler checks a volume against labels alone, so a term's fields always pass.
        fit = std::max(fit, term.labels.empty() ? fitIf(!term.fields.empty()) : site.matches(term.labels));
    }
    return fit;
}

std::string describe(const NodeAffinity& affinity) {
    Strings terms;
    for (const NodeSelectorTerm& term : affinity) {
        terms.push_back(describe(term.labels));
    }
    return join(terms, " or ");
}

std::vector<const Volume*> volumesFor(const VolumeClaim& claim, const ClusterIndex& index) {
    std::vector<const Volume*> candidates;
    for (const Volume* volume : index.volumesOpenTo(claim)) {
        const bool grantsAccess = std::ranges::all_of(
            claim.accessModes, [&](const auto& mode) { return includes(volume->accessModes, mode); });
        if (volume->deleting || volume->size < claim.size || volume->block != claim.block ||
            volume->storageClass != claim.storageClass) {
            continue;
        }
        if (volume->claim == claim.path()) {
            return {volume};
        }
        if (volume->claim.empty() && volume->available && grantsAccess &&
            (!claim.volumeSelector || selects(claim.volumeSelector, volume->labels))) {
            candidates.push_back(volume);
        }
    }
    std::ranges::stable_sort(candidates, {}, &Volume::size);
    return candidates;
}

Obstacle outOfReach(const std::string& claim, const NodeAffinity& affinity) {
    const bool isZonal = std::ranges::any_of(affinity, [](const NodeSelectorTerm& term) {
        return std::ranges::any_of(term.labels, [](const Requirement& each) { return contains(each.key, "zone"); });
    });
    return {.rule = Rule::VolumeZone, .subject = claim, .detail = describe(affinity), .isZonal = isZonal};
}

bool provisions(const StorageClass& storageClass) {
    return !storageClass.provisioner.empty() && storageClass.provisioner != "kubernetes.io/no-provisioner";
}

} // namespace

VolumeRules::VolumeRules(const ClusterIndex& index, const Pod& pod, const VolumeLedger* ledger)
    : m_index(index), m_snapshot(index.snapshot()), m_ledger(ledger), m_pod(pod) {
    for (const std::string& name : pod.requirements.claims) {
        if (const VolumeClaim* claim = findRecord(m_snapshot.claims, name, pod.ns)) {
            checkExclusive(*claim);
            takeClaim(*claim);
        } else {
            takeMissingClaim(name);
        }
    }
    std::ranges::stable_sort(m_waiting, {}, [](const Waiting& each) { return each.claim.size; });
    for (const std::string& name : pod.requirements.inlineDisks) {
        m_general.obstacles.push_back(Obstacle::unseen(Fault::InlineDisk, name));
    }
}

void VolumeRules::takeClaim(const VolumeClaim& claim) {
    const auto refuse = [&](Fault fault, const std::string& detail = "") {
        m_general.obstacles.push_back(Obstacle::unbound(fault, claim.name, detail));
    };
    const StorageClass* storageClass = findRecord(m_snapshot.storageClasses, claim.storageClass);
    addDisk(m_disks, claim);
    if (isPerCopy(claim)) {
        addDisk(m_perCopyDisks, claim);
    }
    if (claim.lost) {
        refuse(Fault::VolumeLost, claim.volumeName);
    } else if (claim.deleting) {
        refuse(Fault::ClaimDeleted);
    } else if (const Volume* volume = findRecord(m_snapshot.volumes, claim.volumeName); volume && claim.bound) {
        m_bound.push_back({claim.name, volume, zoneLabelsOf(*volume)});
    } else if (claim.bound) {
        noteMissing(Kind::Volume, Obstacle::unbound(Fault::VolumeMissing, claim.name, claim.volumeName), "not found");
    } else if (!claim.volumeName.empty()) {
        refuse(Fault::VolumeNotBound, claim.volumeName);
    } else if (claim.storageClass.empty()) {
        refuse(Fault::NoClass);
    } else if (!storageClass) {
        noteMissing(Kind::StorageClass, Obstacle::unbound(Fault::ClassMissing, claim.name, claim.storageClass),
                    "unbound");
    } else if (!storageClass->waitsForConsumer) {
        refuse(Fault::NotProvisioned, fmt::format("{} ({})", claim.storageClass, storageClass->provisioner));
    } else {
        m_waiting.push_back({claim, storageClass, volumesFor(claim, m_index)});
    }
}

void VolumeRules::takeMissingClaim(const std::string& name) {
    const auto made = m_pod.claimTemplates.find(name);
    if (made == m_pod.claimTemplates.end() || m_pod.created) {
        noteMissing(Kind::VolumeClaim, Obstacle::unbound(Fault::ClaimMissing, name), "persistentvolumeclaim");
        return;
    }
    // The pod is only a manifest, and this claim would be made with it.
    VolumeClaim claim{{name, m_pod.ns}};
    claim.storageClass = made->second;
    for (const auto& each : m_snapshot.storageClasses) {
        if (made->second.empty() &&
            labelValue(each->annotations, "storageclass.kubernetes.io/is-default-class") == "true") {
            claim.storageClass = each->name;
        }
    }
    const StorageClass* storageClass = findRecord(m_snapshot.storageClasses, claim.storageClass);
    if (storageClass && storageClass->waitsForConsumer && provisions(*storageClass)) {
        takeClaim(claim);
    } else {
        m_general.obstacles.push_back(Obstacle::unseen(Fault::FutureClaim, name));
    }
}

void VolumeRules::noteMissing(Kind kind, Obstacle obstacle, std::string_view schedulerWords) {
    const Source& source = m_snapshot.source(kind);
    const Condition* refusal = m_pod.unmet("PodScheduled");
    const bool schedulerAgrees = refusal && contains(lowered(refusal->message), schedulerWords);
    if (!source.covers(m_pod.ns) && !schedulerAgrees) {
        m_general.obstacles.push_back(Obstacle::unseen(Fault::Hidden, "", source.gap()));
    } else if (source.state == SourceState::Omitted && refusal && !refusal->message.empty() && !schedulerAgrees) {
        // The scheduler got past this check, so the object is missing from the dump and not from the cluster.
        m_general.obstacles.push_back(Obstacle::unseen(Fault::NotInDump, obstacle.subject, source.resource));
    } else {
        const bool seen = source.covers(m_pod.ns) || kind == Kind::VolumeClaim;
        obstacle.fault = seen ? obstacle.fault : Fault::NoUsableVolume;
        m_general.obstacles.push_back(std::move(obstacle));
    }
}

void VolumeRules::checkExclusive(const VolumeClaim& claim) {
    if (!includes(claim.accessModes, "ReadWriteOncePod")) {
        return;
    }
    m_exclusiveClaims.push_back(claim.path());
    const Pod* user = m_index.userOf(claim);
    user = user == &m_pod ? nullptr : user;
    if (m_ledger && !isPerCopy(claim) && m_ledger->userOf.contains(claim.path())) {
        user = m_ledger->userOf.at(claim.path());
    }
    if (user) {
        m_general.obstacles.push_back({Rule::VolumeInUse, true, claim.name, user->path()});
    }
}

bool VolumeRules::isPerCopy(const VolumeClaim& claim) const {
    const bool isShared = includes(claim.accessModes, "ReadWriteMany") || includes(claim.accessModes, "ReadOnlyMany");
    return m_pod.claimTemplates.contains(claim.name) || (m_ledger && m_ledger->areCopiesUnshared && !isShared);
}

const Volume* VolumeRules::freeVolumeFor(const Waiting& waiting, const Site& site,
                                         const std::set<const Volume*>& taken) const {
    const auto isAnothers = [&](const Volume* volume) {
        return m_ledger && m_ledger->claimOf.contains(volume) &&
               (isPerCopy(waiting.claim) || m_ledger->claimOf.at(volume) != waiting.claim.path());
    };
    const auto found = std::ranges::find_if(waiting.candidates, [&](const Volume* volume) {
        return !taken.contains(volume) && !isAnothers(volume) && reaches(site, *volume) == Fit::Yes;
    });
    return found == waiting.candidates.end() || !waiting.claim.selectedNode.empty() ? nullptr : *found;
}

Disks VolumeRules::take(const Site& site, VolumeLedger& ledger) const {
    std::set<const Volume*> taken;
    for (const Waiting& waiting : m_waiting) {
        if (const Volume* volume = freeVolumeFor(waiting, site, taken)) {
            taken.insert(volume);
            ledger.claimOf[volume] = waiting.claim.path();
        }
    }
    for (const std::string& claim : m_exclusiveClaims) {
        ledger.userOf[claim] = &m_pod;
    }
    Disks disks = m_disks;
    for (const auto& [driver, handles] : m_perCopyDisks) {
        for (const std::string& handle : handles) {
            disks[driver].erase(handle);
            disks[driver].insert(fmt::format("{} #{}", handle, ledger.copies++));
        }
    }
    return disks;
}

std::string VolumeRules::demandKey() const {
    if (!m_general.obstacles.empty()) {
        // What is wrong with a claim is its own affair.
        return join(m_pod.requirements.claims, ",");
    }
    std::string key;
    for (const Bound& bound : m_bound) {
        key += fmt::format("bound {} {};", describe(bound.volume->nodeAffinity), describe(bound.zones));
    }
    for (const auto& [claim, storageClass, candidates] : m_waiting) {
        key += fmt::format("waiting {} {} {} {};", storageClass->name, claim.selectedNode, candidates.size(),
                           candidates.empty() ? "" : candidates[0]->name);
    }
    for (const auto& [driver, handles] : m_disks) {
        key += fmt::format("disks {} {};", driver, handles.size());
    }
    return key;
}

void VolumeRules::judge(const Site& site, Verdict& verdict) const {
    for (const auto& [claim, volume, zones] : m_bound) {
        if (const Fit fit = reaches(site, *volume); fit != Fit::Yes) {
            verdict.require(fit, outOfReach(claim, volume->nodeAffinity));
            continue;
        }
        for (const Requirement& zone : zones) {
            if (const Fit fit = matchesZoneLabel(site, zone); fit != Fit::Yes) {
                verdict.require(fit, outOfReach(claim, {{{zone}}}));
            }
        }
    }
    judgeWaiting(site, verdict);
    judgeLimits(site.nodeInfo(), verdict);
}

void VolumeRules::judgeWaiting(const Site& site, Verdict& verdict) const {
    std::set<const Volume*> taken;
    for (const Waiting& waiting : m_waiting) {
        const VolumeClaim& claim = waiting.claim;
        const StorageClass& storageClass = *waiting.storageClass;
        if (!claim.selectedNode.empty() &&
            (site.nodeInfo().isFresh() || claim.selectedNode != site.nodeInfo().node->name)) {
            verdict.obstacles.push_back({Rule::VolumeZone, true, claim.name, "the name " + claim.selectedNode});
            continue;
        }
        const Volume* existing = freeVolumeFor(waiting, site, taken);
        const CsiDriver* driver = findRecord(m_snapshot.csiDrivers, storageClass.provisioner);
        if (existing) {
            taken.insert(existing);
        } else if (!provisions(storageClass)) {
            verdict.require(m_snapshot.source(Kind::Volume).isComplete() ? Fit::No : Fit::Unknown,
                            Obstacle::unbound(Fault::NoFreeVolume, claim.name, storageClass.name));
        } else if (const Fit fit = site.matches(storageClass.allowedTopologies); fit != Fit::Yes) {
            verdict.require(fit, outOfReach(claim.name, storageClass.allowedTopologies));
        } else if (driver && driver->tracksCapacity) {
            verdict.obstacles.push_back(Obstacle::unseen(Fault::DriverCapacity, claim.name, driver->name));
        }
    }
}

void VolumeRules::addDisk(Disks& disks, const VolumeClaim& claim) const {
    if (const Volume* volume = findRecord(m_snapshot.volumes, claim.volumeName)) {
        if (!volume->driver.empty()) {
            disks[volume->driver].insert(volume->handle);
        }
    } else if (const StorageClass* storageClass = findRecord(m_snapshot.storageClasses, claim.storageClass)) {
        disks[storageClass->provisioner].insert("claim " + claim.path());
    }
}

Disks VolumeRules::disksOn(const NodeInfo& nodeInfo) const {
    Disks disks = nodeInfo.assumedDisks;
    for (const Pod* pod : nodeInfo.claimHolders) {
        for (const std::string& name : pod->requirements.claims) {
            if (const VolumeClaim* claim = findRecord(m_snapshot.claims, name, pod->ns)) {
                addDisk(disks, *claim);
            }
        }
    }
    return disks;
}

void VolumeRules::judgeLimits(const NodeInfo& nodeInfo, Verdict& verdict) const {
    // A fresh node that is a copy of a real one has that node's name, and so its limits.
    const CsiNode* limits =
        nodeInfo.isFresh() ? findRecord(m_snapshot.csiNodes, nodeInfo.node->name) : nodeInfo.csiNode;
    for (const auto& [driver, handles] : m_disks) {
        if (!limits || !limits->attachLimits.contains(driver)) {
            const bool hidden = !m_snapshot.source(Kind::CsiNode).isKnown();
            if (nodeInfo.isFresh() ? !limits && handles.size() > disksThatAlwaysAttach : hidden) {
                verdict.require(Fit::Unknown, {Rule::VolumeLimit, true, driver});
            }
            continue;
        }
        const int limit = limits->attachLimits.at(driver);
        if (std::cmp_less_equal(nodeInfo.claimCount + nodeInfo.attachments.size() + handles.size(), limit)) {
            continue;
        }
        std::set<std::string> attached = disksOn(nodeInfo)[driver];
        const auto added =
            std::ranges::count_if(handles, [&](const std::string& handle) { return !attached.contains(handle); });
        for (const VolumeAttachment* attachment : nodeInfo.attachments) {
            if (const Volume* volume = findRecord(m_snapshot.volumes, attachment->volumeName);
                volume && volume->driver == driver) {
                attached.insert(volume->handle);
            }
        }
        if (added > 0 && std::ssize(attached) + added > limit) {
            verdict.obstacles.push_back({Rule::VolumeLimit, true, driver, "",
                                         Quantity::fromUnits(std::ssize(attached) + added),
                                         Quantity::fromUnits(limit)});
        }
    }
}

Requirements VolumeRules::labelRequirements() const {
    Requirements all;
    const auto add = [&](const NodeAffinity& affinity) {
        for (const NodeSelectorTerm& term : affinity) {
            all.insert(all.end(), term.labels.begin(), term.labels.end());
        }
    };
    for (const Bound& bound : m_bound) {
        add(bound.volume->nodeAffinity);
        add({{bound.zones}});
    }
    for (const Waiting& waiting : m_waiting) {
        add(waiting.storageClass->allowedTopologies);
    }
    return all;
}

} // namespace headroom
