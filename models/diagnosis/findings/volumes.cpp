#include "diagnosis/findings/volumes.h"

#include "diagnosis/findings/room.h"
#include "diagnosis/growth_limits.h"

namespace headroom {
namespace {

/// Another group whose nodes can reach the pod's volumes.
const GroupInfo* groupThatReaches(const PodQuery& query, const GroupInfo& meant) {
    Pod unselective = query.pod;
    unselective.requirements.nodeSelector.clear();
    unselective.requirements.nodeAffinity.clear();
    const Placement placement(query.model.index(), unselective);
    for (const auto& group : query.model.groups()) {
        const auto takesPod = [&](const NodeInfo* nodeInfo) { return placement.judge(*nodeInfo).fit() == Fit::Yes; };
        const bool mayGrow =
            group->autoscaled && !group->fresh.empty() &&
            (!group->pool || exceededLimit(*group->pool, group->pool->used, *group->fresh[0].node).empty());
        if (group.get() != &meant && !group->selector.empty() &&
            (std::ranges::any_of(group->nodeInfos, takesPod) ||
             (mayGrow && placement.judgeFresh(group->fresh[0]).fit() == Fit::Yes))) {
            return group.get();
        }
    }
    return nullptr;
}

Strings registeredDrivers(const ClusterSnapshot& snapshot) {
    Strings drivers;
    std::ranges::transform(snapshot.csiDrivers, std::back_inserter(drivers), &CsiDriver::name);
    return drivers;
}

/// Only a CSI driver registers itself, and an old one only with its nodes.
bool isUnregistered(const std::string& provisioner, const ClusterSnapshot& snapshot) {
    return contains(provisioner, "csi") && !snapshot.csiDrivers.empty() && snapshot.provesAbsence(Kind::CsiDriver) &&
           !findRecord(snapshot.csiDrivers, provisioner) && snapshot.source(Kind::CsiNode).isComplete() &&
           std::ranges::none_of(snapshot.csiNodes,
                                [&](const auto& node) { return includes(node->drivers, provisioner); });
}

/// A driver's controller is named after the driver's first word, as ebs-csi-controller is.
std::optional<ObjectRef> stoppedController(const std::string& provisioner, const ClusterSnapshot& snapshot) {
    const std::string_view word = before(contains(provisioner, "/") ? after(provisioner, "/") : provisioner, ".");
    for (const auto& each : snapshot.deployments) {
        if (contains(each->name, word) && (contains(each->name, "csi") || contains(each->name, "provisioner")) &&
            (each->replicas == 0 || each->available == 0)) {
            return ObjectRef::to(Kind::Deployment, *each);
        }
    }
    return std::nullopt;
}

std::optional<Finding> diagnoseProvisioner(const PodQuery& query, const VolumeClaim& claim,
                                           const StorageClass& storageClass) {
    constexpr std::chrono::minutes patience{2};
    constexpr std::chrono::minutes longestPause{15};
    const ClusterSnapshot& snapshot = query.snapshot;
    const std::vector<const Event*> events = query.model.eventsAbout("PersistentVolumeClaim", claim);
    const auto newest = [&](std::string_view reason) {
        const auto found = std::ranges::find(events, reason, &Event::reason);
        return found == events.end() || snapshot.now - (*found)->last > longestPause ? nullptr : *found;
    };
    if (newest("ProvisioningFailed")) {
        return diagnoseClaim(query,
                             Obstacle::unbound(Fault::NotProvisioned, claim.name,
                                               fmt::format("{} ({})", storageClass.name, storageClass.provisioner)));
    }
    const bool isAsked = !claim.selectedNode.empty() || !storageClass.waitsForConsumer;
    const Event* asked = newest("ExternalProvisioning");
    const bool isSilent = isAsked && asked && !newest("Provisioning") && snapshot.ageOf(claim) > patience &&
                          (!query.context.exists || query.context.waited > patience);
    const bool isMissing = isUnregistered(storageClass.provisioner, snapshot) && !newest("Provisioning") &&
                           query.model.index().volumesOpenTo(claim).empty();
    if (!isSilent && !isMissing) {
        return std::nullopt;
    }
    return Finding{evidence::ProvisionerAbsent{claim.name, storageClass.name, storageClass.provisioner, isMissing,
                                               registeredDrivers(snapshot),
                                               stoppedController(storageClass.provisioner, snapshot)},
                   Outlook::Blocked, Weight::Component, fix::Restore{fix::Restore::Part::Claim, claim.name}};
}

} // namespace

Finding diagnoseClaim(const PodQuery& query, const Obstacle& obstacle) {
    const std::string& name = obstacle.subject;
    const fix::Restore mend{fix::Restore::Part::Claim, name};
    if (obstacle.rule == Rule::VolumeInUse) {
        return {evidence::ClaimInUse{name, obstacle.detail}, Outlook::Blocked, Weight::Component, mend};
    }
    const VolumeClaim* claim = findRecord(query.snapshot.claims, name, query.pod.ns);
    evidence::ClaimUnusable unusable{name,         obstacle.fault,   obstacle.detail,
                                     std::nullopt, claim != nullptr, claim && claim->deleting};
    const auto events = claim ? query.model.eventsAbout("PersistentVolumeClaim", *claim) : std::vector<const Event*>();
    if (const auto warning = std::ranges::find(events, true, &Event::warning); warning != events.end()) {
        unusable.lastWarning = (*warning)->message;
        unusable.known = knownError(KnownError::Step::Provision, (*warning)->message);
    }
    const bool isNew = claim && obstacle.fault != Fault::NoFreeVolume && !unusable.lastWarning &&
                       query.snapshot.ageOf(*claim) < std::chrono::minutes(1) &&
                       findRecord(query.snapshot.storageClasses, claim->storageClass);
    return {unusable, isNew ? Outlook::Waiting : Outlook::Blocked, Weight::Component, mend};
}

std::optional<Finding> diagnoseProvisioning(const PodQuery& query) {
    for (const std::string& name : query.pod.requirements.claims) {
        const VolumeClaim* claim = findRecord(query.snapshot.claims, name, query.pod.ns);
        const bool isUnbound = claim && claim->volumeName.empty() && !claim->deleting;
        const StorageClass* storageClass =
            isUnbound ? findRecord(query.snapshot.storageClasses, claim->storageClass) : nullptr;
        if (auto finding = storageClass ? diagnoseProvisioner(query, *claim, *storageClass) : std::nullopt) {
            return finding;
        }
    }
    return std::nullopt;
}

Finding diagnoseVolumeZone(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle) {
    evidence::VolumeOutOfReach far{group.refTo(nodeInfo), obstacle.subject, obstacle.detail,
                                   obstacle.isZonal ? group.zones : Strings(), group.origin == Origin::Live};
    far.someNodeReaches = std::ranges::any_of(
        query.nodes.of(group), [](const Judged* node) { return node->fitOf(Rule::VolumeZone) == Fit::Yes; });
    Fix remedy = fix::Restore{fix::Restore::Part::Claim, obstacle.subject};
    if (const GroupInfo* other = far.someNodeReaches ? nullptr : groupThatReaches(query, group)) {
        far.reachedBy = other->ref();
        remedy = selecting(query.pod, *other);
    } else if (!far.groupZones.empty() && !group.shapes.empty()) {
        remedy = fix::AddZone{group.name};
    }
    return {far, far.someNodeReaches ? Outlook::Blocked : Outlook::Never, Weight::Elsewhere, remedy};
}

Finding diagnoseVolumeLimit(const GroupInfo& group, const NodeInfo& nodeInfo, const Obstacle& obstacle) {
    return {
        evidence::AttachLimit{group.refTo(nodeInfo), obstacle.subject, obstacle.need.units(), obstacle.have.units()},
        nodeInfo.isFresh() ? Outlook::Never : Outlook::Blocked, Weight::Component,
        fix::RaiseAttachLimit{nodeInfo.node->name, obstacle.subject, static_cast<int>(obstacle.need.units())}};
}

} // namespace headroom
