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

std::vector<const Volume*> candidatesFor(const VolumeClaim& claim, const Records<Volume>& volumes) {
    std::vector<const Volume*> candidates;
    for (const auto& volume : volumes) {
        const bool grantsAccess = std::ranges::all_of(
            claim.accessModes, [&](const auto& mode) { return includes(volume->accessModes, mode); });
        if (volume->deleting || volume->size < claim.size || volume->block != claim.block ||
            volume->storageClass != claim.storageClass) {
            continue;
        }
        if (volume->claim == claim.path()) {
            return {volume.get()};
        }
        if (volume->claim.empty() && volume->available && grantsAccess &&
            (!claim.volumeSelector || selects(claim.volumeSelector, volume->labels))) {
            candidates.push_back(volume.get());
        }
    }
    std::ranges::stable_sort(candidates, {}, &Volume::size);
    return candidates;
}

bool provisions(const StorageClass& storageClass) {
    return !storageClass.provisioner.empty() && storageClass.provisioner != "kubernetes.io/no-provisioner";
}

} // namespace

VolumeRules::VolumeRules(const ClusterSnapshot& snapshot, const Pod& pod) : m_snapshot(snapshot), m_pod(pod) {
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
        m_general.obstacles.push_back(Obstacle::unseen(fmt::format("volume {} attaches a disk without a claim", name)));
    }
}

void VolumeRules::takeClaim(const VolumeClaim& claim) {
    const auto refuse = [&](std::string fault) {
        m_general.obstacles.push_back({Rule::VolumeUnbound, true, claim.name, std::move(fault)});
    };
    const StorageClass* storageClass = findRecord(m_snapshot.storageClasses, claim.storageClass);
    addDisk(m_disks, claim);
    if (claim.lost) {
        refuse(fmt::format("has lost its volume {}", claim.volumeName));
    } else if (claim.deleting) {
        refuse("is being deleted");
    } else if (const Volume* volume = findRecord(m_snapshot.volumes, claim.volumeName); volume && claim.bound) {
        m_bound.push_back({claim.name, volume, describe(volume->nodeAffinity), zoneLabelsOf(*volume)});
    } else if (claim.bound) {
        noteMissing(Kind::Volume, claim.name,
                    fmt::format("is bound to volume {}, which does not exist", claim.volumeName), "not found");
    } else if (!claim.volumeName.empty()) {
        refuse(fmt::format("is not yet bound to volume {}, which it names", claim.volumeName));
    } else if (claim.storageClass.empty()) {
        refuse("is unbound, and has no storage class to make a volume for it");
    } else if (!storageClass) {
        noteMissing(Kind::StorageClass, claim.name,
                    fmt::format("is unbound, and its storage class {} does not exist", claim.storageClass), "unbound");
    } else if (!storageClass->waitsForConsumer) {
        refuse(fmt::format("is unbound: storage class {} ({}) has made no volume for it", claim.storageClass,
                           storageClass->provisioner));
    } else {
        m_waiting.push_back({claim, storageClass, candidatesFor(claim, m_snapshot.volumes)});
    }
}

void VolumeRules::takeMissingClaim(const std::string& name) {
    const auto made = m_pod.claimTemplates.find(name);
    if (made == m_pod.claimTemplates.end() || m_pod.created) {
        noteMissing(Kind::VolumeClaim, name, "does not exist", "persistentvolumeclaim");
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
        m_general.obstacles.push_back(
            Obstacle::unseen(fmt::format("claim {} does not exist yet, so its volume could be anywhere", name)));
    }
}

void VolumeRules::noteMissing(Kind kind, const std::string& claim, const std::string& fault,
                              std::string_view schedulerWords) {
    const Source& source = m_snapshot.source(kind);
    const Condition* refusal = m_pod.unmet("PodScheduled");
    const bool schedulerAgrees = refusal && contains(lowered(refusal->message), schedulerWords);
    if (!source.covers(m_pod.ns) && !schedulerAgrees) {
        m_general.obstacles.push_back(Obstacle::unseen(source.gap()));
    } else if (source.state == SourceState::Omitted && refusal && !refusal->message.empty() && !schedulerAgrees) {
        // The scheduler got past this check, so the object is missing from the dump and not from the cluster.
        m_general.obstacles.push_back(
            Obstacle::unseen(fmt::format("the dump has no {}, which claim {} depends on", source.resource, claim)));
    } else {
        const bool seen = source.covers(m_pod.ns) || kind == Kind::VolumeClaim;
        m_general.obstacles.push_back({Rule::VolumeUnbound, true, claim, seen ? fault : "has no usable volume"});
    }
}

void VolumeRules::checkExclusive(const VolumeClaim& claim) {
    if (!includes(claim.accessModes, "ReadWriteOncePod")) {
        return;
    }
    const auto holder = std::ranges::find_if(m_snapshot.pods, [&](const auto& other) {
        return !other->nodeName.empty() && other->ns == claim.ns && includes(other->requirements.claims, claim.name);
    });
    if (holder != m_snapshot.pods.end()) {
        m_general.obstacles.push_back({Rule::VolumeInUse, true, claim.name, (*holder)->path()});
    }
}

void VolumeRules::judge(const Site& site, Verdict& verdict) const {
    for (const auto& [claim, volume, reach, zones] : m_bound) {
        if (const Fit fit = reaches(site, *volume); fit != Fit::Yes) {
            verdict.require(fit, {Rule::VolumeZone, true, claim, reach});
            continue;
        }
        for (const Requirement& zone : zones) {
            if (const Fit fit = matchesZoneLabel(site, zone); fit != Fit::Yes) {
                verdict.require(fit, {Rule::VolumeZone, true, claim, zone.describe()});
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
        const auto existing = std::ranges::find_if(waiting.candidates, [&](const Volume* volume) {
            return !taken.contains(volume) && reaches(site, *volume) == Fit::Yes;
        });
        const CsiDriver* driver = findRecord(m_snapshot.csiDrivers, storageClass.provisioner);
        if (existing != waiting.candidates.end() && claim.selectedNode.empty()) {
            taken.insert(*existing);
        } else if (!provisions(storageClass)) {
            verdict.require(m_snapshot.source(Kind::Volume).isComplete() ? Fit::No : Fit::Unknown,
                            {Rule::VolumeUnbound, true, claim.name,
                             fmt::format("finds no free volume of class {} for these nodes, and that class makes none",
                                         storageClass.name)});
        } else if (const Fit fit = site.matches(storageClass.allowedTopologies); fit != Fit::Yes) {
            verdict.require(fit, {Rule::VolumeZone, true, claim.name, describe(storageClass.allowedTopologies)});
        } else if (driver && driver->tracksCapacity) {
            verdict.obstacles.push_back(Obstacle::unseen(
                fmt::format("driver {} decides whether it has room for claim {}", driver->name, claim.name)));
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

VolumeRules::Disks VolumeRules::disksOn(const NodeInfo& nodeInfo) const {
    Disks disks;
    for (const Pod* pod : nodeInfo.pods) {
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
