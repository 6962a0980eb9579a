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
    }
    const bool isNew = claim && !unusable.lastWarning && query.snapshot.ageOf(*claim) < std::chrono::minutes(1) &&
                       findRecord(query.snapshot.storageClasses, claim->storageClass);
    return {unusable, isNew ? Outlook::Waiting : Outlook::Blocked, Weight::Component, mend};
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
