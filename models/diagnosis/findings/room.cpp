#include "diagnosis/findings/room.h"

#include "groups/karpenter.h"

#include <fmt/format.h>

namespace headroom {
namespace {

bool isOnlyShortOfRoom(const Verdict& verdict) {
    return std::ranges::all_of(verdict.obstacles, [](const Obstacle& each) { return each.rule == Rule::Resource; });
}

/// The sum of what is free on the nodes that only lack room, where that would be enough for the pod.
std::optional<Resources> scatteredRoom(const Inquiry& inquiry) {
    Resources total;
    for (const Judged& node : inquiry.nodes()) {
        if (isOnlyShortOfRoom(node)) {
            for (const auto& [name, need] : inquiry.pod.demands.requests) {
                total.add(name, std::max(node.host->free(name), Quantity()));
            }
        }
    }
    const bool isEnough = std::ranges::all_of(inquiry.pod.demands.requests,
                                              [&](const auto& each) { return total[each.first] >= each.second; });
    return isEnough && std::ranges::count_if(inquiry.nodes(), isOnlyShortOfRoom) > 1 ? std::optional(total)
                                                                                     : std::nullopt;
}

/// The largest request to advise: whole mebibytes, and on an estimate clear of its 5% of doubt.
Quantity advisable(const Host& host, const std::string& name) {
    const Quantity room = std::max(host.room(name), Quantity());
    const double share = host.isFresh() && host.shape->accuracy == Accuracy::Estimate ? 0.95 : 1;
    if (resource::isBytes(name)) {
        return Quantity::fromMebibytes(static_cast<std::int64_t>(room.toDouble() * share / mebibyte));
    }
    return name == resource::cpu && share < 1
               ? Quantity::fromMilli(static_cast<std::int64_t>(room.toDouble() * share * 100) * 10)
               : room;
}

std::function<void(Node&)> withMore(const std::vector<Obstacle>& obstacles) {
    return [obstacles](Node& node) {
        for (const Obstacle& obstacle : obstacles) {
            node.allocatable.add(obstacle.subject, obstacle.need - obstacle.have);
        }
    };
}

Finding explainPoolSlots(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                         const KubeletSettings& kubelet) {
    const NodePool& pool = *group.pool;
    const Kind kind = nodeClassKind(pool).value_or(Kind::Ec2NodeClass);
    const bool isInPool = pool.kubelet.has_value();
    const std::string owner = isInPool ? group.title() : fmt::format("{} {}", pool.nodeClass.kind, pool.nodeClass.name);
    const std::int64_t slots = host.node->allocatable[resource::pods].units();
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
                        group.title(), counted(slots, "pod slot"), host.system[resource::pods].units()),
            {owner,
             fmt::format(
                 "Remove {} from {}, or allow at least {} pods. Karpenter will then replace that pool's running nodes.",
                 join(path, "."), owner, host.system[resource::pods].units() + 1),
             inquiry.kubectl({"patch", isInPool ? "nodepool" : lowered(pool.nodeClass.kind),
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

Finding explainTooLarge(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                        const std::vector<Obstacle>& obstacles) {
    Strings asked;
    Strings over;
    Strings advised;
    Resources lowered;
    for (const Obstacle& obstacle : obstacles) {
        const std::string& name = obstacle.subject;
        asked.push_back(describeAmount(name, obstacle.need));
        over.push_back(obstacles.size() == 1 ? resource::exact(name, obstacle.need - host.room(name))
                                             : describeAmount(name, obstacle.need - host.room(name)));
        lowered.set(name, advisable(host, name));
        advised.push_back(describeAmount(name, lowered[name]));
    }
    const std::string& name = obstacles[0].subject;
    const bool isCertain = obstacles[0].certain;
    const bool isEstimate = host.isFresh() && host.shape->accuracy == Accuracy::Estimate && !resource::isExtended(name);
    std::string place = describeHost(host, group);
    if (host.isFresh() && group.fresh.size() > 1) {
        place = fmt::format("{}, the closest type of {}", host.node->instanceType(), group.title());
    }
    std::string basis =
        fmt::format("That node has {} allocatable{}.", resource::exact(name, host.node->allocatable[name]),
                    host.system[name].isPositive()
                        ? fmt::format(", of which DaemonSets take {}", resource::exact(name, host.system[name]))
                        : "");
    if (!isCertain) {
        basis = "The node's size is a catalogue estimate and the miss is under 5%, so it may yet fit.";
    }
    return {Cause::TooLarge,
            isCertain ? Outlook::Never : Outlook::Unknown,
            isCertain ? Weight::TooLarge : Weight::Unexplained,
            fmt::format("The pod requests {}, which is {}{} more than fits on {}{}", listed(asked),
                        isEstimate ? "an estimated " : "", listed(over), place,
                        obstacles.size() == 1 || !isCertain ? ". " + basis : "."),
            {inquiry.specLocation(),
             fmt::format("Request at most {} in {}, or use a larger instance type.", listed(advised),
                         inquiry.specLocation()),
             snippet::requests(lowered, inquiry.style())},
            Patch{.pod = [lowered](Pod& pod) {
                for (const auto& [each, amount] : lowered) {
                    amount.isPositive() ? pod.demands.requests.set(each, amount) : pod.demands.requests.remove(each);
                }
            }}};
}

Finding explainMissingDevice(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                             const Obstacle& obstacle) {
    const std::string name = obstacle.subject;
    const std::string place = host.isFresh() && group.fresh.size() > 1
                                  ? fmt::format("each instance type that it can use in {}", group.title())
                                  : describeHost(host, group);
    Finding finding{Cause::TooLarge, Outlook::Never, Weight::WrongHardware,
                    fmt::format("The pod requests {}, and {} has none.", describeAmount(name, obstacle.need), place)};
    for (const auto& other : inquiry.survey.groups()) {
        const auto offers = [&](const Host& each) { return each.room(name) >= obstacle.need; };
        if (other.get() != &group && !other->selector.empty() && std::ranges::any_of(other->fresh, offers)) {
            finding.fix = {inquiry.specLocation(),
                           fmt::format("Select {}, which has {}, in {}.", other->title(), name, inquiry.specLocation()),
                           snippet::nodeSelector(other->selector, inquiry.style())};
            finding.patch = Patch{.pod = [selector = other->selector](Pod& pod) {
                pod.demands.nodeSelector = selector;
                pod.demands.nodeAffinity.clear();
            }};
            return finding;
        }
    }
    finding.fix = {
        inquiry.specLocation(),
        fmt::format("Add a node group that has {}, or drop that request from {}.", name, inquiry.specLocation()),
        fmt::format("# Remove {} from requests and limits.", excerpt(name))};
    finding.patch = Patch{.pod = [name](Pod& pod) { pod.demands.requests.remove(name); }};
    return finding;
}

Finding explainFull(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host,
                    const std::vector<Obstacle>& obstacles) {
    Strings asked;
    Strings free;
    Strings missing;
    for (const Obstacle& obstacle : obstacles) {
        asked.push_back(describeAmount(obstacle.subject, obstacle.need));
        free.push_back(resource::exact(obstacle.subject, std::max(obstacle.have, Quantity())));
        missing.push_back(describeAmount(obstacle.subject, obstacle.need - obstacle.have));
    }
    const std::string& node = host.node->name;
    const std::string& name = obstacles[0].subject;
    const auto scattered = scatteredRoom(inquiry);
    const std::string growth = inquiry.survey.autoscalers().statusGap.empty()
                                   ? fmt::format("No autoscaler is seen for {}.", group.title())
                                   : "Whether an autoscaler can add a node cannot be seen.";
    return {scattered ? Cause::Fragmented : Cause::NodesFull,
            inquiry.survey.autoscalers().statusGap.empty() ? Outlook::Blocked : Outlook::Unknown,
            Weight::Full,
            scattered ? fmt::format("The pod requests {}. Its nodes have {} free in all, but never enough on one: the "
                                    "closest, {}, has {}.",
                                    listed(asked), describeAmount(name, (*scattered)[name]), node, listed(free))
                      : fmt::format("The pod requests {}, and the closest node, {}, has {} free.{}", listed(asked),
                                    node, listed(free), group.autoscaled ? "" : " " + growth),
            {group.title(),
             fmt::format("Free {} on node {} by {} a pod, or add a node to {}.", listed(missing), node,
                         scattered ? "moving" : "stopping", group.title()),
             inquiry.kubectl({"get", "pods", "-A", "--field-selector=spec.nodeName=" + node})},
            Patch{.nodeName = node, .node = withMore(obstacles)}};
}

Finding explainPodSlots(const Inquiry& inquiry, const SurveyedGroup& group, const Host& host) {
    const Quantity one = Quantity::fromUnits(1);
    const std::int64_t slots = host.node->allocatable[resource::pods].units();
    if (!host.isFresh()) {
        const std::string& node = host.node->name;
        return {Cause::PodSlots,
                Outlook::Blocked,
                Weight::Component,
                fmt::format(
                    "Node {} has no slot for the pod: it runs {} of its {} allocatable pods (the kubelet's maxPods).",
                    node, host.pods.size(), slots),
                {group.title(),
                 fmt::format("Stop a pod on node {}, add a node, or raise maxPods for {}.", node, group.title()),
                 inquiry.kubectl({"get", "pods", "-A", "--field-selector=spec.nodeName=" + node})},
                Patch{.nodeName = node,
                      .node = withMore(
                          {{Rule::PodSlots, true, std::string(resource::pods), "", one, host.free(resource::pods)}})}};
    }
    if (group.pool) {
        const KubeletSettings kubelet =
            group.pool->kubelet.value_or(group.nodeClass ? group.nodeClass->kubelet : KubeletSettings());
        if (kubelet.maxPods || kubelet.podsPerCore) {
            return explainPoolSlots(inquiry, group, host, kubelet);
        }
    }
    const Quantity needed = host.system[resource::pods] + one;
    return {Cause::PodSlots,
            Outlook::Blocked,
            Weight::Component,
            fmt::format("{} has {} (maxPods). DaemonSets take {}, which leaves none for the pod.",
                        capitalised(describeHost(host, group)), counted(slots, "pod slot"),
                        host.system[resource::pods].units()),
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

std::optional<Finding> explainPreemption(const Inquiry& inquiry, const Judged& node) {
    const Demands& demands = inquiry.pod.demands;
    Host victims;
    for (const Pod* other : node.host->pods) {
        if (other->demands.priority < demands.priority) {
            victims.add(*other, false);
        }
    }
    const bool makesRoom = std::ranges::all_of(node.obstacles, [&](const Obstacle& each) {
        return (each.rule == Rule::Resource || each.rule == Rule::PodSlots) &&
               each.have + victims.requested[each.subject] >= each.need;
    });
    if (!demands.preempts || !makesRoom) {
        return std::nullopt;
    }
    const bool onlyPlaceholders = std::ranges::all_of(
        victims.pods, [](const Pod* each) { return holderOf(*each).type == Holder::Type::Placeholder; });
    return Finding{Cause::NodesFull,
                   Outlook::Waiting,
                   Weight::None,
                   fmt::format("The pod would get room on node {} by preempting {}.", node.host->node->name,
                               onlyPlaceholders ? "a placeholder" : "pods of lower priority, which would be stopped"),
                   {"", onlyPlaceholders ? "Nothing to do." : "Nothing to do, unless those pods must keep running."}};
}

} // namespace headroom
