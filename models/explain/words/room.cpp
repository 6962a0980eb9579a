#include "explain/words/words.h"

#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string listedBy(const std::vector<Shortage>& shortages, const std::function<std::string(const Shortage&)>& say) {
    Strings parts;
    std::ranges::transform(shortages, std::back_inserter(parts), say);
    return listed(parts);
}

std::string needsOf(const std::vector<Shortage>& shortages) {
    return listedBy(shortages, [](const Shortage& each) { return describeAmount(each.resource, each.need); });
}

std::string freeOf(const std::vector<Shortage>& shortages) {
    return listedBy(shortages, [](const Shortage& each) {
        return resource::spoken(each.resource, std::max(each.have, Quantity()), resource::Rounding::Down);
    });
}

std::string missingOf(const std::vector<Shortage>& shortages) {
    return listedBy(shortages, [](const Shortage& each) {
        return describeAmount(each.resource, each.need - each.have, resource::Rounding::Up);
    });
}

FixText onNode(std::string advice, const NodeRef& node, bool isInGroup, const Voice& voice) {
    // A DaemonSet's pod has no use for another node.
    if (!voice.pod.isDaemon()) {
        advice += isInGroup ? ", or add a node to " + node.group.title() : ", or add a node";
    }
    return {"node " + node.name, advice + ".",
            voice.kubectl({"get", "pods", "-A", "--field-selector=spec.nodeName=" + node.name})};
}

std::string diskOf(const std::optional<Owner>& nodeClass) {
    if (!nodeClass || nodeClass->kind == kindName(Kind::Ec2NodeClass)) {
        return "disk";
    }
    return fmt::format("{} in {}",
                       nodeClass->kind == kindName(Kind::AksNodeClass) ? "osDiskSizeGB" : "ephemeralStorage.size",
                       describe(*nodeClass));
}

FixText lowerRequests(const evidence::TooLarge& seen, const Voice& voice) {
    const fix::EditPod& edit = voice.edit();
    const std::vector<Container>& containers = voice.pod.containers;
    const auto container = std::ranges::find(containers, edit.container, &Container::name);
    const bool isMain = container == containers.end() || container->role == ContainerRole::Main;
    const std::string which = edit.container.empty() || containers.size() == 1
                                  ? ""
                                  : fmt::format(" for {}container {}", isMain ? "" : "init ", edit.container);
    const std::string advised = listedBy(seen.shortages, [&](const Shortage& each) {
        return describeAmount(each.resource, edit.requests[each.resource], resource::Rounding::Down);
    });
    return {voice.spec(),
            fmt::format(
                "Request at most {}{} in {}{}, or use a larger {}.", advised, which, voice.spec(),
                seen.isEstimate ? fmt::format(", which leaves {:g}% for the estimate's error", seen.margin * 100) : "",
                seen.shortages[0].resource == resource::disk ? diskOf(seen.nodeClass) : "instance type"),
            snippet::requests(edit.requests, isMain ? voice.style() : snippet::Style::PodSpec)};
}

/// A list of mappings replaces Karpenter's default, which is encrypted. A class's own list is only patched.
std::string diskSnippet(const fix::SetDiskSize& disk, const Voice& voice) {
    const std::string size = fmt::format("{}Gi", disk.gibibytes);
    const auto mapping = [](const std::string& device, const std::string& volumeSize) {
        return snippet::Tree{{"deviceName", device},
                             {"ebs", {{"volumeSize", volumeSize}, {"volumeType", "gp3"}, {"encrypted", true}}}};
    };
    if (disk.replacesDefault) {
        snippet::Tree mappings = snippet::Tree::array({mapping(disk.device, size)});
        if (disk.device == "/dev/xvdb") {
            mappings.insert(mappings.begin(), mapping("/dev/xvda", "4Gi"));
        }
        return snippet::yaml({{"blockDeviceMappings", mappings}});
    }
    const snippet::Tree patch{
        {"op", "add"},
        {"path", "/spec/blockDeviceMappings/" + (disk.mapping ? fmt::format("{}/ebs/volumeSize", *disk.mapping) : "-")},
        {"value", disk.mapping ? snippet::Tree(size) : mapping(disk.device, size)}};
    return voice.kubectl({"patch", "ec2nodeclass", disk.nodeClass.name, "--type=json", "-p", "[" + patch.dump() + "]"});
}

FixText largerDisk(const fix::SetDiskSize& disk, const Voice& voice) {
    return {describe(disk.nodeClass),
            fmt::format("Give {} a volume of {}Gi or more in blockDeviceMappings, or request less. Karpenter will then "
                        "replace that pool's running nodes.",
                        describe(disk.nodeClass), disk.gibibytes),
            diskSnippet(disk, voice)};
}

} // namespace

Words wordsFor(const evidence::TooLarge& seen, const Voice& voice) {
    const std::string& name = seen.shortages[0].resource;
    const bool isOne = seen.shortages.size() == 1;
    const std::string over = listedBy(seen.shortages, [&](const Shortage& each) {
        const Quantity excess = each.need - each.have;
        return isOne ? resource::spoken(each.resource, excess) : describeAmount(each.resource, excess);
    });
    std::string basis =
        isOne ? fmt::format(
                    " That node has {} allocatable{}.", resource::spoken(name, seen.allocatable),
                    seen.system.isPositive() ? ", of which DaemonSets take " + resource::spoken(name, seen.system) : "")
              : "";
    if (isOne && !seen.daemonInTheWay.empty()) {
        basis += fmt::format(" Without {} it would fit.", seen.daemonInTheWay);
    }
    if (!seen.isCertain) {
        basis = fmt::format(
            " The node's size is a catalogue estimate and the gap is under {:g}%, so the pod may still fit.",
            seen.margin * 100);
    }
    const auto* disk = std::get_if<fix::SetDiskSize>(&voice.fix);
    return {fmt::format("{} requests {}, which is {}{} more than fits on {}.{}", voice.thePod, needsOf(seen.shortages),
                        seen.isEstimate ? "an estimated " : "", over,
                        seen.isClosestType
                            ? fmt::format("{}, the closest type of {}", seen.node.instanceType, seen.node.group.title())
                            : describe(seen.node),
                        basis),
            disk ? largerDisk(*disk, voice) : lowerRequests(seen, voice)};
}

Words wordsFor(const evidence::MissingDevice& seen, const Voice& voice) {
    const std::string& name = seen.shortage.resource;
    const std::string place =
        seen.isEveryType ? "each instance type that it can use in " + seen.node.group.title() : describe(seen.node);
    return {
        fmt::format("{} requests {}, and {} has none.", voice.thePod, needsOf({seen.shortage}), place),
        seen.offeredBy
            ? FixText{voice.spec(),
                      fmt::format("Select {}, which has {}, in {}.", seen.offeredBy->title(), name, voice.spec()),
                      snippet::nodeSelector(voice.edit().requirements.nodeSelector, voice.style())}
            : FixText{voice.spec(),
                      fmt::format("Add a node group that has {}, or drop that request from {}.", name, voice.spec()),
                      snippet::comment(fmt::format("Remove {} from requests and limits.", excerpt(name)))}};
}

Words wordsFor(const evidence::NodesFull& seen, const Voice& voice) {
    std::string growth =
        seen.unseen.empty()
            ? " No autoscaler is seen for its group."
            : fmt::format(" Headroom cannot tell whether an autoscaler can add a node: {}.", seen.unseen);
    if (seen.growable) {
        growth += fmt::format(" {} adds no node for it, as it lacks the label {}.", seen.growable->title(),
                              listed(describeLabels(seen.lackedLabels)));
    }
    return {fmt::format("{} requests {}, and the closest node that it can use, {}, has {} free.{}", voice.thePod,
                        needsOf(seen.shortages), seen.node.name, freeOf(seen.shortages),
                        seen.isAutoscaled ? "" : growth),
            onNode(fmt::format("Free {} on node {} by stopping a pod", missingOf(seen.shortages), seen.node.name),
                   seen.node, seen.isInGroup, voice)};
}

Words wordsFor(const evidence::Fragmented& seen, const Voice& voice) {
    return {fmt::format("{} requests {}. The nodes that it can use have {} free in all, but never enough on one: the "
                        "closest, {}, has {}.",
                        voice.thePod, needsOf(seen.shortages),
                        describeAmount(seen.shortages[0].resource, seen.freeInAll), seen.node.name,
                        freeOf(seen.shortages)),
            onNode(fmt::format("Free {} on node {} by moving a pod", missingOf(seen.shortages), seen.node.name),
                   seen.node, seen.isInGroup, voice)};
}

Words wordsFor(const evidence::NodeOutOfSlots& seen, const Voice& voice) {
    return {fmt::format("Node {} has no slot for {}: it runs {} of its {} allocatable pods (the kubelet's maxPods).",
                        seen.node.name, voice.thePod, seen.running, seen.slots),
            onNode(fmt::format("Stop a pod on node {} or raise its maxPods", seen.node.name), seen.node, seen.isInGroup,
                   voice)};
}

Words wordsFor(const evidence::DaemonsTakeSlots& seen, const Voice& voice) {
    const std::string& setting = platformOf(seen.provider).maxPodsSetting;
    const std::string group = seen.node.group.title();
    return {fmt::format("{} has {} (maxPods). DaemonSets take {}, which leaves none for {}.", describe(seen.node),
                        counted(seen.slots, "pod slot"), seen.daemons, voice.thePod),
            {group,
             fmt::format("Raise maxPods for {} to {} or more{}.", group, seen.daemons + 1,
                         setting.empty() ? "" : "; that takes " + setting),
             snippet::yaml({{"maxPods", seen.daemons + 1}})}};
}

Words wordsFor(const evidence::PoolLimitsSlots& seen, const Voice& voice) {
    const std::string owner = describe(seen.owner);
    return {fmt::format("{} sets {}: {}, so a node of {} has {}. DaemonSets take {}, which leaves none for {}.", owner,
                        seen.field.back(), seen.value,
                        seen.owner.kind == kindName(Kind::NodePool) ? "that pool" : seen.group.title(),
                        counted(seen.slots, "pod slot"), seen.daemons, voice.thePod),
            {owner,
             fmt::format(
                 "Remove {} from {}, or allow at least {} pods. Karpenter will then replace that pool's running nodes.",
                 join(seen.field, "."), owner, seen.daemons + 1),
             voice.kubectl({"patch", lowered(seen.owner.kind), seen.owner.name, "--type=json", "-p",
                            fmt::format(R"([{{"op":"remove","path":"/{}"}}])", join(seen.field, "/"))})}};
}

Words wordsFor(const evidence::Preempting& seen, const Voice& voice) {
    return {fmt::format("The scheduler is making room for {} on node {}, by preempting pods of lower priority.",
                        voice.thePod, seen.node),
            {"", "Wait for those pods to stop."}};
}

Words wordsFor(const evidence::WouldPreempt& seen, const Voice& voice) {
    return {fmt::format("{} would get room on node {} by preempting {}.", voice.thePod, seen.node,
                        seen.onlyPlaceholders ? "a placeholder" : "pods of lower priority, which would be stopped"),
            {"", seen.onlyPlaceholders ? "Nothing to do." : "Nothing to do, unless those pods must keep running."}};
}

Words wordsFor(const evidence::NoNodes& seen, const Voice& voice) {
    if (!seen.group) {
        return {fmt::format("The cluster has no nodes for {}, and no autoscaler is seen.", voice.thePod),
                {"the cluster", "Add a node."}};
    }
    const std::string group = seen.group->title();
    return {fmt::format("{} is meant for {}, which has no nodes and no autoscaler.", voice.thePod, group),
            {group, fmt::format("Add a node to {}.", group)}};
}

} // namespace headroom
