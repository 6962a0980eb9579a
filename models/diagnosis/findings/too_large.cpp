#include "diagnosis/findings/room.h"

#include "groups/karpenter.h"

namespace headroom {
namespace {

bool isEstimated(const NodeInfo& nodeInfo, const std::string& name) {
    return nodeInfo.isFresh() && nodeInfo.shape->accuracy == Accuracy::Estimate && !resource::isExtended(name);
}

/// The largest request to advise: whole mebibytes, clear of an estimate's margin and of DaemonSets that may come.
Quantity advisable(const NodeInfo& nodeInfo, const std::string& name) {
    const Quantity room = std::max(nodeInfo.room(name) - nodeInfo.inDoubt(name), Quantity());
    const double share = isEstimated(nodeInfo, name) ? 1 - nodeInfo.shape->margin : 1;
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
fix::EditPod lowerRequests(const PodQuery& query, const NodeInfo& nodeInfo, const std::vector<Obstacle>& obstacles) {
    Pod mended = query.pod;
    const std::string& first = obstacles[0].subject;
    const auto largest =
        std::ranges::max_element(mended.containers, {}, [&](const Container& each) { return requestOf(each, first); });
    const bool isPodLevel =
        largest == mended.containers.end() || mended.podRequests.has(first) || !requestOf(*largest, first).isPositive();
    Resources lowered;

    for (const Obstacle& obstacle : obstacles) {
        const std::string& name = obstacle.subject;
        const Quantity own = isPodLevel ? obstacle.need - mended.overhead[name] : requestOf(*largest, name);
        lowered.set(name, std::max(own - (obstacle.need - advisable(nodeInfo, name)), Quantity()));
        (isPodLevel ? mended.podRequests : largest->requests).set(name, lowered[name]);
    }
    mended.requirements.requests = effectiveRequests(mended);
    return {mended.requirements, lowered, isPodLevel ? "" : largest->name};
}

/// A pool's instance types all get the disk that its node class names.
fix::SetDiskSize enlargeDisk(const GroupInfo& group, const NodeInfo& nodeInfo, Quantity need) {
    // The kubelet keeps 1Gi, and a tenth of the disk for eviction.
    const auto gibibytes =
        static_cast<std::int64_t>((need + nodeInfo.system[resource::disk]).toDouble() / gibibyte / 0.9) + 3;
    const NodeClass& nodeClass = *group.nodeClass;
    const BlockDevice* own = kubeletDisk(nodeClass);
    return {group.pool->nodeClass, std::string(kubeletDeviceName(nodeClass)), gibibytes, nodeClass.blockDevices.empty(),
            own ? std::optional<std::size_t>(own - nodeClass.blockDevices.data()) : std::nullopt};
}

} // namespace

Finding diagnoseTooLarge(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                         const std::vector<Obstacle>& obstacles) {
    const std::string& name = obstacles[0].subject;
    const bool isCertain = obstacles[0].certain;
    evidence::TooLarge tooLarge{group.refTo(nodeInfo),
                                {},
                                nodeInfo.node->allocatable[name],
                                nodeInfo.system[name],
                                nodeInfo.isFresh() && group.fresh.size() > 1,
                                isEstimated(nodeInfo, name),
                                isCertain,
                                isEstimated(nodeInfo, name) ? nodeInfo.shape->margin : 0};
    for (const Obstacle& obstacle : obstacles) {
        tooLarge.shortages.push_back({obstacle.subject, obstacle.need, nodeInfo.room(obstacle.subject)});
    }
    for (const Pod* pod : nodeInfo.isFresh() ? std::vector<const Pod*>() : nodeInfo.pods) {
        if (pod->isDaemon() && obstacles[0].need <= nodeInfo.room(name) + pod->requirements.requests[name]) {
            tooLarge.daemonInTheWay = pod->controller->name;
        }
    }
    tooLarge.nodeClass = group.pool ? std::optional(group.pool->nodeClass) : std::nullopt;
    const bool isPoolDisk = name == resource::disk && obstacles.size() == 1 && nodeInfo.isFresh() && group.nodeClass &&
                            nodeClassKind(*group.pool) == Kind::Ec2NodeClass;
    return {tooLarge, isCertain ? Outlook::Never : Outlook::Unknown, isCertain ? Weight::TooLarge : Weight::Unexplained,
            isPoolDisk ? Fix(enlargeDisk(group, nodeInfo, obstacles[0].need))
                       : lowerRequests(query, nodeInfo, obstacles)};
}

} // namespace headroom
