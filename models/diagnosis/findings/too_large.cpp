#include "diagnosis/findings/room.h"

#include "groups/karpenter.h"

#include <fmt/format.h>

namespace headroom {
namespace {

bool isEstimated(const NodeInfo& nodeInfo, const std::string& name) {
    return nodeInfo.isFresh() && nodeInfo.shape->accuracy == Accuracy::Estimate && !resource::isExtended(name);
}

/// The largest request to advise: whole mebibytes, and on an estimate clear of its 5% of doubt.
Quantity advisable(const NodeInfo& nodeInfo, const std::string& name) {
    const Quantity room = std::max(nodeInfo.room(name), Quantity());
    const double share = isEstimated(nodeInfo, name) ? 0.95 : 1;
    if (resource::isBytes(name)) {
        return Quantity::fromMebibytes(static_cast<std::int64_t>(room.toDouble() * share / mebibyte));
    }
    return name == resource::cpu && share < 1
               ? Quantity::fromMilli(static_cast<std::int64_t>(room.toDouble() * share * 100) * 10)
               : room;
}

Quantity requestOf(const Container& container, const std::string& name) {
    return container.requests.has(name) ? container.requests[name] : container.limits[name];
}

/// The pod's total is not what anyone writes down, so the cut is made in the container that asks for most.
Finding lowerRequests(const PodQuery& query, const NodeInfo& nodeInfo, const std::vector<Obstacle>& obstacles) {
    Pod mended = query.pod;
    const std::string& first = obstacles[0].subject;
    const auto largest =
        std::ranges::max_element(mended.containers, {}, [&](const Container& each) { return requestOf(each, first); });
    const bool isPodLevel =
        largest == mended.containers.end() || mended.podRequests.has(first) || !requestOf(*largest, first).isPositive();
    Resources lowered;
    Strings advised;
    for (const Obstacle& obstacle : obstacles) {
        const std::string& name = obstacle.subject;
        const Quantity own = isPodLevel ? obstacle.need - mended.overhead[name] : requestOf(*largest, name);
        lowered.set(name, std::max(own - (obstacle.need - advisable(nodeInfo, name)), Quantity()));
        (isPodLevel ? mended.podRequests : largest->requests).set(name, lowered[name]);
        advised.push_back(describeAmount(name, lowered[name]));
    }
    mended.requirements.requests = effectiveRequests(mended);

    const bool isMain = isPodLevel || largest->role == ContainerRole::Main;
    const std::string container = isPodLevel || mended.containers.size() == 1
                                      ? ""
                                      : fmt::format(" for {}container {}", isMain ? "" : "init ", largest->name);
    return {.fix = {query.specLocation(),
                    fmt::format("Request at most {}{} in {}{}, or use a larger {}.", listed(advised), container,
                                query.specLocation(),
                                isEstimated(nodeInfo, first) ? ", which leaves 5% for the estimate's error" : "",
                                first == resource::disk ? "disk" : "instance type"),
                    snippet::requests(lowered, isMain ? query.style() : snippet::Style::PodSpec)},
            .patch = Patch{.pod = [mended](Pod& pod) { pod = mended; }}};
}

/// A pool's instance types all get the disk that its node class names.
Finding enlargeDisk(const GroupInfo& group, const NodeInfo& nodeInfo, Quantity need) {
    const NodePool& pool = *group.pool;
    const std::string owner = fmt::format("{} {}", pool.nodeClass.kind, pool.nodeClass.name);
    // The kubelet keeps 1Gi, and a tenth of the disk for eviction.
    const auto gibibytes =
        static_cast<std::int64_t>((need + nodeInfo.system[resource::disk]).toDouble() / gibibyte / 0.9) + 3;
    return {.fix = {owner,
                    fmt::format("Give {} a volume of {}Gi or more in blockDeviceMappings, or request less. Karpenter "
                                "will then replace that pool's running nodes.",
                                owner, gibibytes),
                    fmt::format("blockDeviceMappings:\n- deviceName: /dev/xvd{}\n  ebs:\n    volumeSize: {}Gi",
                                group.nodeClass->imageFamily == "bottlerocket" ? "b" : "a", gibibytes)},
            .patch = Patch{.snapshotKey = fmt::format("disk {} {}", owner, gibibytes),
                           .snapshot = [name = pool.nodeClass.name, gibibytes](ClusterSnapshot& snapshot) {
                               editRecord(snapshot.ec2NodeClasses, name, [&](NodeClass& mended) {
                                   mended.blockDevices = {{"", Quantity::fromUnits(gibibytes * gibibyte), true}};
                               });
                           }}};
}

} // namespace

Finding explainTooLarge(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                        const std::vector<Obstacle>& obstacles) {
    Strings asked;
    Strings over;
    for (const Obstacle& obstacle : obstacles) {
        const Quantity miss = obstacle.need - nodeInfo.room(obstacle.subject);
        asked.push_back(describeAmount(obstacle.subject, obstacle.need));
        over.push_back(obstacles.size() == 1 ? resource::exact(obstacle.subject, miss)
                                             : describeAmount(obstacle.subject, miss));
    }
    const std::string& name = obstacles[0].subject;
    const bool isCertain = obstacles[0].certain;
    const std::string place =
        nodeInfo.isFresh() && group.fresh.size() > 1
            ? fmt::format("{}, the closest type of {}", nodeInfo.node->instanceType(), group.title())
            : describeNode(nodeInfo, group);
    std::string basis =
        fmt::format(" That node has {} allocatable{}.", resource::exact(name, nodeInfo.node->allocatable[name]),
                    nodeInfo.system[name].isPositive()
                        ? ", of which DaemonSets take " + resource::exact(name, nodeInfo.system[name])
                        : "");
    if (!isCertain) {
        basis = " The node's size is a catalogue estimate and the miss is under 5%, so it may yet fit.";
    }

    const bool isPoolDisk = name == resource::disk && obstacles.size() == 1 && nodeInfo.isFresh() && group.nodeClass &&
                            nodeClassKind(*group.pool) == Kind::Ec2NodeClass;
    Finding finding =
        isPoolDisk ? enlargeDisk(group, nodeInfo, obstacles[0].need) : lowerRequests(query, nodeInfo, obstacles);
    finding.cause = Cause::TooLarge;
    finding.outlook = isCertain ? Outlook::Never : Outlook::Unknown;
    finding.weight = isCertain ? Weight::TooLarge : Weight::Unexplained;
    finding.summary = fmt::format("The pod requests {}, which is {}{} more than fits on {}.{}", listed(asked),
                                  isEstimated(nodeInfo, name) ? "an estimated " : "", listed(over), place,
                                  obstacles.size() == 1 || !isCertain ? basis : "");
    return finding;
}

} // namespace headroom
