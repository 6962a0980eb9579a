#include "diagnosis/findings/room.h"

#include "groups/karpenter.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// A DaemonSet's pod has no use for another node.
std::string orAddNode(const PodQuery& query, const GroupInfo& group) {
    if (query.pod.isDaemon()) {
        return "";
    }
    return group.provider == Provider::None ? ", or add a node" : ", or add a node to " + group.title();
}

std::function<void(Node&)> withMore(const std::vector<Obstacle>& obstacles) {
    return [obstacles](Node& node) {
        for (const Obstacle& obstacle : obstacles) {
            node.allocatable.add(obstacle.subject, obstacle.need - obstacle.have);
        }
    };
}

Finding explainPoolSlots(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                         const KubeletSettings& kubelet) {
    const NodePool& pool = *group.pool;
    const Kind kind = nodeClassKind(pool).value_or(Kind::Ec2NodeClass);
    const bool isInPool = pool.kubelet.has_value();
    const std::string owner = isInPool ? group.title() : fmt::format("{} {}", pool.nodeClass.kind, pool.nodeClass.name);
    const std::int64_t slots = nodeInfo.node->allocatable[resource::pods].units();
    const bool isMaxPods = kubelet.maxPods == slots || !kubelet.podsPerCore;
    Strings path = isInPool ? Strings{"spec", "template", "spec", "kubelet"} : Strings{"spec", "kubelet"};
    path.resize(kind == Kind::AksNodeClass && !isInPool ? 1 : path.size());
    path.emplace_back(isMaxPods ? "maxPods" : "podsPerCore");
    const auto lift = [isMaxPods](KubeletSettings& settings) {
        (isMaxPods ? settings.maxPods : settings.podsPerCore).reset();
    };

    return {Cause::PodSlots,
            Outlook::Blocked,
            Weight::Component,
            fmt::format("{} sets {}: {}, so a node of {} has {}. DaemonSets take {}, which leaves none for the pod.",
                        owner, path.back(), (isMaxPods ? kubelet.maxPods : kubelet.podsPerCore).value_or(0),
                        isInPool ? "that pool" : group.title(), counted(slots, "pod slot"),
                        nodeInfo.system[resource::pods].units()),
            {owner,
             fmt::format(
                 "Remove {} from {}, or allow at least {} pods. Karpenter will then replace that pool's running nodes.",
                 join(path, "."), owner, nodeInfo.system[resource::pods].units() + 1),
             query.kubectl({"patch", isInPool ? "nodepool" : lowered(pool.nodeClass.kind),
                            isInPool ? pool.name : pool.nodeClass.name, "--type=json", "-p",
                            fmt::format(R"([{{"op":"remove","path":"/{}"}}])", join(path, "/"))})},
            Patch{.snapshotKey = "lift slots " + owner, .snapshot = [=](ClusterSnapshot& snapshot) {
                      editRecord(snapshot.nodePools, pool.name,
                                 [&](NodePool& each) { each.kubelet ? lift(*each.kubelet) : void(); });
                      editRecord(snapshot.*nodeClassRecords(kind), pool.nodeClass.name,
                                 [&](NodeClass& each) { lift(each.kubelet); });
                  }}};
}

} // namespace

Finding explainMissingDevice(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                             const Obstacle& obstacle) {
    const std::string name = obstacle.subject;
    const std::string place = nodeInfo.isFresh() && group.fresh.size() > 1
                                  ? fmt::format("each instance type that it can use in {}", group.title())
                                  : describeNode(nodeInfo, group);
    Finding finding{Cause::TooLarge, Outlook::Never, Weight::WrongHardware,
                    fmt::format("The pod requests {}, and {} has none.", describeAmount(name, obstacle.need), place)};
    for (const auto& other : query.model.groups()) {
        const auto offers = [&](const NodeInfo& each) { return each.room(name) >= obstacle.need; };
        if (other.get() != &group && !other->selector.empty() && std::ranges::any_of(other->fresh, offers)) {
            finding.fix = {query.specLocation(),
                           fmt::format("Select {}, which has {}, in {}.", other->title(), name, query.specLocation()),
                           snippet::nodeSelector(other->selector, query.style())};
            finding.patch = Patch{.pod = [selector = other->selector](Pod& pod) {
                pod.requirements.nodeSelector = selector;
                pod.requirements.nodeAffinity.clear();
            }};
            return finding;
        }
    }
    finding.fix = {
        query.specLocation(),
        fmt::format("Add a node group that has {}, or drop that request from {}.", name, query.specLocation()),
        fmt::format("# Remove {} from requests and limits.", excerpt(name))};
    finding.patch = Patch{.pod = [name](Pod& pod) { pod.requirements.requests.remove(name); }};
    return finding;
}

Finding explainFull(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                    const std::vector<Obstacle>& obstacles) {
    Strings asked;
    Strings free;
    Strings missing;
    for (const Obstacle& obstacle : obstacles) {
        asked.push_back(describeAmount(obstacle.subject, obstacle.need));
        free.push_back(resource::exact(obstacle.subject, std::max(obstacle.have, Quantity())));
        missing.push_back(describeAmount(obstacle.subject, obstacle.need - obstacle.have));
    }
    const std::string& node = nodeInfo.node->name;
    const std::string& name = obstacles[0].subject;
    const auto& scattered = query.nodes.scatteredRoom();
    const std::string growth =
        group.scalingGap.empty()
            ? "No autoscaler is seen for its group."
            : fmt::format("Whether an autoscaler can add a node cannot be told: {}.", group.scalingGap);
    return {scattered ? Cause::Fragmented : Cause::NodesFull,
            group.scalingGap.empty() ? Outlook::Blocked : Outlook::Unknown,
            Weight::Full,
            scattered ? fmt::format("The pod requests {}. The nodes that it can use have {} free in all, but never "
                                    "enough on one: the closest, {}, has {}.",
                                    listed(asked), describeAmount(name, (*scattered)[name]), node, listed(free))
                      : fmt::format("The pod requests {}, and the closest node that it can use, {}, has {} free.{}",
                                    listed(asked), node, listed(free), group.autoscaled ? "" : " " + growth),
            {"node " + node,
             fmt::format("Free {} on node {} by {} a pod{}.", listed(missing), node, scattered ? "moving" : "stopping",
                         orAddNode(query, group)),
             query.kubectl({"get", "pods", "-A", "--field-selector=spec.nodeName=" + node})},
            Patch{.nodeName = node, .node = withMore(obstacles)}};
}

Finding explainPodSlots(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo) {
    const Quantity one = Quantity::fromUnits(1);
    const std::int64_t slots = nodeInfo.node->allocatable[resource::pods].units();
    if (!nodeInfo.isFresh()) {
        const std::string& node = nodeInfo.node->name;
        return {Cause::PodSlots,
                Outlook::Blocked,
                Weight::Component,
                fmt::format(
                    "Node {} has no slot for the pod: it runs {} of its {} allocatable pods (the kubelet's maxPods).",
                    node, nodeInfo.pods.size(), slots),
                {"node " + node,
                 fmt::format("Stop a pod on node {} or raise its maxPods{}.", node, orAddNode(query, group)),
                 query.kubectl({"get", "pods", "-A", "--field-selector=spec.nodeName=" + node})},
                Patch{.nodeName = node,
                      .node = withMore({{Rule::PodSlots, true, std::string(resource::pods), "", one,
                                         nodeInfo.free(resource::pods)}})}};
    }
    if (group.pool) {
        const KubeletSettings kubelet =
            group.pool->kubelet.value_or(group.nodeClass ? group.nodeClass->kubelet : KubeletSettings());
        if (kubelet.maxPods || kubelet.podsPerCore) {
            return explainPoolSlots(query, group, nodeInfo, kubelet);
        }
    }
    const Quantity needed = nodeInfo.system[resource::pods] + one;
    return {Cause::PodSlots,
            Outlook::Blocked,
            Weight::Component,
            fmt::format("{} has {} (maxPods). DaemonSets take {}, which leaves none for the pod.",
                        capitalised(describeNode(nodeInfo, group)), counted(slots, "pod slot"),
                        nodeInfo.system[resource::pods].units()),
            {group.title(),
             fmt::format(
                 "Raise maxPods for {} to {} or more; on AWS that takes a larger instance type or prefix delegation.",
                 group.title(), needed.units()),
             fmt::format("maxPods: {}", needed.units())},
            Patch{.group = [needed](NodeGroup& mended) {
                std::ranges::for_each(mended.shapes,
                                      [&](NodeShape& shape) { shape.node.allocatable.set(resource::pods, needed); });
            }}};
}

std::optional<Finding> explainPreemption(const PodQuery& query, const Judged& node) {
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
    return Finding{Cause::NodesFull,
                   Outlook::Waiting,
                   Weight::None,
                   fmt::format("The pod would get room on node {} by preempting {}.", node.nodeInfo->node->name,
                               onlyPlaceholders ? "a placeholder" : "pods of lower priority, which would be stopped"),
                   {"", onlyPlaceholders ? "Nothing to do." : "Nothing to do, unless those pods must keep running."}};
}

} // namespace headroom
