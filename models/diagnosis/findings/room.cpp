#include "diagnosis/findings/room.h"

#include "groups/karpenter.h"
#include "platforms/platform.h"

namespace headroom {
namespace {

Finding diagnosePoolSlots(const GroupInfo& group, const NodeInfo& nodeInfo, const KubeletSettings& kubelet) {
    const NodePool& pool = *group.pool;
    const bool isInPool = pool.kubelet.has_value();
    const std::int64_t slots = nodeInfo.node->allocatable[resource::pods].units();
    const bool isPerCore = kubelet.maxPods != slots && kubelet.podsPerCore;
    Strings field = isInPool ? Strings{"spec", "template", "spec", "kubelet"} : Strings{"spec", "kubelet"};
    field.resize(nodeClassKind(pool) == Kind::AksNodeClass && !isInPool ? 1 : field.size());
    field.emplace_back(isPerCore ? "podsPerCore" : "maxPods");
    return {evidence::PoolLimitsSlots{group.ref(), slots, nodeInfo.system[resource::pods].units(),
                                      isInPool ? Owner{"NodePool", pool.name} : pool.nodeClass, field,
                                      (isPerCore ? kubelet.podsPerCore : kubelet.maxPods).value_or(0)},
            Outlook::Blocked, Weight::Component, fix::LiftPodLimit{group.name, isPerCore}};
}

/// A NodePool can be given any label but those that name another group.
void noteGrowablePool(const PodQuery& query, evidence::NodesFull& full) {
    for (const auto& group : query.model.groups()) {
        if (!group->pool || group->fresh.empty()) {
            continue;
        }
        Labels lacked = query.pod.requirements.nodeSelector;
        std::erase_if(lacked, [&](const auto& each) {
            return Site(group->fresh[0]).matches(Requirement{each.first, Operator::In, {each.second}}) != Fit::No;
        });
        const auto isOwn = [](const auto& each) {
            return !contains(each.first, "kubernetes.io/") && !includes(allPoolLabels(), each.first);
        };
        if (!lacked.empty() && std::ranges::all_of(lacked, isOwn)) {
            full.growable = group->ref();
            full.lackedLabels = lacked;
        }
    }
}

} // namespace

fix::EditPod selecting(const Pod& pod, const GroupInfo& group) {
    fix::EditPod edit{pod.requirements};
    edit.requirements.nodeSelector = group.selector;
    edit.requirements.nodeAffinity.clear();
    return edit;
}

Finding diagnoseMissingDevice(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                              const Obstacle& obstacle) {
    evidence::MissingDevice missing{
        group.refTo(nodeInfo), {obstacle.subject, obstacle.need}, nodeInfo.isFresh() && group.fresh.size() > 1};
    for (const auto& other : query.model.groups()) {
        const auto offers = [&](const NodeInfo& each) { return each.room(obstacle.subject) >= obstacle.need; };
        if (other.get() != &group && !other->selector.empty() && std::ranges::any_of(other->fresh, offers)) {
            missing.offeredBy = other->ref();
            return {missing, Outlook::Never, Weight::WrongHardware, selecting(query.pod, *other)};
        }
    }
    fix::EditPod edit{query.pod.requirements};
    edit.requirements.requests.remove(obstacle.subject);
    return {missing, Outlook::Never, Weight::WrongHardware, edit};
}

Finding diagnoseFull(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                     const std::vector<Obstacle>& obstacles) {
    std::vector<Shortage> shortages;
    fix::FreeRoom room{nodeInfo.node->name};
    for (const Obstacle& obstacle : obstacles) {
        shortages.push_back({obstacle.subject, obstacle.need, obstacle.have});
        room.amounts.set(obstacle.subject, obstacle.need - obstacle.have);
    }
    const NodeRef node = group.refTo(nodeInfo);
    const bool isInGroup = group.provider != Provider::None;
    evidence::NodesFull full{node, shortages, isInGroup, group.autoscaled, group.autoscaled ? "" : group.scalingGap};
    if (!group.autoscaled) {
        noteGrowablePool(query, full);
    }
    const auto& scattered = query.nodes.scatteredRoom();
    return {scattered ? Evidence(evidence::Fragmented{node, shortages, isInGroup, (*scattered)[obstacles[0].subject]})
                      : full,
            group.scalingGap.empty() ? Outlook::Blocked : Outlook::Unknown, Weight::Full, room};
}

Finding diagnosePodSlots(const GroupInfo& group, const NodeInfo& nodeInfo) {
    const Quantity one = Quantity::fromUnits(1);
    const std::int64_t slots = nodeInfo.node->allocatable[resource::pods].units();
    if (!nodeInfo.isFresh()) {
        fix::FreeRoom room{nodeInfo.node->name};
        room.amounts.set(resource::pods, one - nodeInfo.free(resource::pods));
        return {evidence::NodeOutOfSlots{group.refTo(nodeInfo), std::ssize(nodeInfo.pods), slots,
                                         group.provider != Provider::None},
                Outlook::Blocked, Weight::Component, room};
    }
    if (group.pool) {
        const KubeletSettings kubelet =
            group.pool->kubelet.value_or(group.nodeClass ? group.nodeClass->kubelet : KubeletSettings());
        if (kubelet.maxPods || kubelet.podsPerCore) {
            return diagnosePoolSlots(group, nodeInfo, kubelet);
        }
    }
    const Quantity daemons = nodeInfo.system[resource::pods];
    return {evidence::DaemonsTakeSlots{group.refTo(nodeInfo), slots, daemons.units(), group.provider}, Outlook::Blocked,
            Weight::Component, fix::SetMaxPods{group.name, daemons + one}};
}

std::optional<Finding> diagnosePreemption(const PodQuery& query, const Judged& node) {
    const PodRequirements& requirements = query.pod.requirements;
    const auto isBeyondVictims = [&](const Obstacle& each) {
        return (each.rule != Rule::Resource && each.rule != Rule::PodSlots) ||
               each.need > node.nodeInfo->model->allocatable[each.subject];
    };
    if (!requirements.preempts || std::ranges::any_of(node.obstacles, isBeyondVictims)) {
        return std::nullopt;
    }
    std::vector<const Pod*> victims;
    Resources freed;
    for (const Pod* other : node.nodeInfo->pods) {
        if (other->requirements.priority < requirements.priority) {
            victims.push_back(other);
            addRequests(freed, *other);
        }
    }
    const bool makesRoom = std::ranges::all_of(
        node.obstacles, [&](const Obstacle& each) { return each.have + freed[each.subject] >= each.need; });
    if (!makesRoom) {
        return std::nullopt;
    }
    const bool onlyPlaceholders =
        std::ranges::all_of(victims, [](const Pod* each) { return each->holder.type == Holder::Type::Placeholder; });
    return waitingFor(evidence::WouldPreempt{node.nodeInfo->node->name, onlyPlaceholders});
}

} // namespace headroom
