#include "diagnosis/findings/volumes.h"

#include "diagnosis/findings/growth.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// Stands for a claim that has been mended, wherever its volume then turns out to be.
Patch withoutClaim(const std::string& claim) {
    return {.pod = [claim](Pod& pod) { std::erase(pod.requirements.claims, claim); }};
}

/// Another group whose nodes can reach the pod's volumes.
const GroupInfo* groupThatReaches(const PodQuery& query, const GroupInfo& meant) {
    Pod unselective = query.pod;
    unselective.requirements.nodeSelector.clear();
    unselective.requirements.nodeAffinity.clear();
    const Placement placement(query.model.index(), unselective);
    for (const auto& group : query.model.groups()) {
        const auto takesPod = [&](const NodeInfo* nodeInfo) { return placement.judge(*nodeInfo).fit() == Fit::Yes; };
        const bool mayGrow = group->autoscaled && !group->fresh.empty() &&
                             (!group->pool || exceededLimit(*group->pool, *group->fresh[0].node).empty());
        if (group.get() != &meant && !group->selector.empty() &&
            (std::ranges::any_of(group->nodeInfos, takesPod) ||
             (mayGrow && placement.judgeFresh(group->fresh[0]).fit() == Fit::Yes))) {
            return group.get();
        }
    }
    return nullptr;
}

} // namespace

Finding explainClaim(const PodQuery& query, const Obstacle& obstacle) {
    const std::string& name = obstacle.subject;
    Fix fix{"PersistentVolumeClaim " + name, "", query.kubectl({"-n", query.pod.ns, "describe", "pvc", name})};
    if (obstacle.rule == Rule::VolumeInUse) {
        fix.text = fmt::format("Stop {}, or give this pod a claim of its own.", obstacle.detail);
        return {
            Cause::VolumeLimit,
            Outlook::Blocked,
            Weight::Component,
            fmt::format("The pod needs claim {}, which is ReadWriteOncePod and in use by {}.", name, obstacle.detail),
            fix,
            withoutClaim(name)};
    }

    Finding finding{Cause::VolumeUnbound, Outlook::Blocked, Weight::Component,
                    fmt::format("The pod needs claim {}, which {}.", name, obstacle.detail)};
    const VolumeClaim* claim = findRecord(query.snapshot.claims, name, query.pod.ns);
    const auto events = claim ? query.model.eventsAbout("PersistentVolumeClaim", *claim) : std::vector<const Event*>();
    if (const auto warning = std::ranges::find(events, true, &Event::warning); warning != events.end()) {
        finding.summary += fmt::format(" Its last warning says: {}.", excerpt((*warning)->message));
    } else if (claim && query.snapshot.ageOf(*claim) < std::chrono::minutes(1) &&
               findRecord(query.snapshot.storageClasses, claim->storageClass)) {
        finding.outlook = Outlook::Waiting;
    }
    fix.text =
        claim
            ? fmt::format(
                  "Give claim {} a volume: mend its storage class or provisioner, or create a PersistentVolume for it.",
                  name)
            : fmt::format("Create claim {} in namespace {}, or correct claimName in {}.", name, query.pod.ns,
                          query.specLocation());
    if (claim && claim->deleting) {
        fix.text = fmt::format("Let the deletion of claim {} finish, and create it again.", name);
    }
    finding.fix = fix;
    finding.patch = withoutClaim(name);
    return finding;
}

Finding explainVolumeZone(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                          const Obstacle& obstacle) {
    const bool someNodeReaches = std::ranges::any_of(
        query.nodes.of(group), [](const Judged* node) { return node->fitOf(Rule::VolumeZone) == Fit::Yes; });
    const bool isAboutZones = contains(obstacle.detail, "zone") && !group.zones.empty();
    std::string contrast = fmt::format("{} is not such a node", describeNode(nodeInfo, group));
    if (someNodeReaches) {
        contrast = fmt::format("no such node of {} can take it", group.title());
    } else if (isAboutZones) {
        contrast = fmt::format("{} {} in {}", group.title(), group.origin == Origin::Live ? "has nodes only" : "is",
                               listed(group.zones));
    }
    Finding finding{Cause::VolumeZone, someNodeReaches ? Outlook::Blocked : Outlook::Never, Weight::Elsewhere,
                    fmt::format("The pod needs claim {}, whose volume can be used only on a node with {}, and {}.",
                                obstacle.subject, obstacle.detail, contrast)};

    if (const GroupInfo* other = someNodeReaches ? nullptr : groupThatReaches(query, group)) {
        finding.fix = {query.specLocation(),
                       fmt::format("Select {}, which can reach the volume, in {}; or give {} a node with {}.",
                                   other->title(), query.specLocation(), group.title(), obstacle.detail),
                       snippet::nodeSelector(other->selector, query.style())};
        finding.patch = Patch{.pod = [selector = other->selector](Pod& pod) {
            pod.requirements.nodeSelector = selector;
            pod.requirements.nodeAffinity.clear();
        }};
        return finding;
    }
    const std::string inspection = query.kubectl({"-n", query.pod.ns, "describe", "pvc", obstacle.subject});
    if (isAboutZones && !group.shapes.empty()) {
        finding.fix = {group.title(),
                       fmt::format("Restore a snapshot of the volume where the pod can run, or give {} a node with {}.",
                                   group.title(), obstacle.detail),
                       inspection};
        finding.patch = Patch{.group = [](NodeGroup& mended) {
            mended.open.choices[label::zone] = {{label::zone, Operator::Exists}};
            mended.autoscaled = true;
        }};
    } else {
        finding.fix = {
            "PersistentVolumeClaim " + obstacle.subject,
            fmt::format("Make room on a node with {}, or copy the data to a new claim and use that.", obstacle.detail),
            inspection};
        finding.patch = withoutClaim(obstacle.subject);
    }
    return finding;
}

Finding explainVolumeLimit(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle) {
    const std::string node = nodeInfo.node->name;
    const std::string driver = obstacle.subject;
    const int needed = static_cast<int>(obstacle.need.units());
    return {
        Cause::VolumeLimit,
        nodeInfo.isFresh() ? Outlook::Never : Outlook::Blocked,
        Weight::Component,
        fmt::format("With the pod, {} would have {} volumes of {} attached, and its CSINode allows {}.",
                    describeNode(nodeInfo, group), needed, driver, obstacle.have.asCount()),
        {group.title(),
         nodeInfo.isFresh()
             ? fmt::format("Give {} an instance type that attaches {} volumes, or use fewer.", group.title(), needed)
             : fmt::format("Move a pod with a volume off node {}, or add a node to {}.", node, group.title()),
         query.kubectl({"get", "csinode", node, "-o", "yaml"})},
        Patch{.snapshotKey = fmt::format("attach {} {} {}", node, driver, needed),
              .snapshot = [=](ClusterSnapshot& snapshot) {
                  editRecord(snapshot.csiNodes, node, [&](CsiNode& limits) { limits.attachLimits[driver] = needed; });
              }}};
}

} // namespace headroom
