#include "explain/words/words.h"

#include "platforms/bounds_snippet.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string needsNewNode(const GroupRef& group, const Voice& voice) {
    return fmt::format("{} needs a new node{}", voice.thePod, group.name.empty() ? "" : " in " + group.title());
}

std::string forBacklog(const evidence::Backlog& backlog) {
    const auto& [pods, nodes, perNode] = backlog;
    if (pods == 1) {
        return "";
    }
    if (!nodes) {
        return fmt::format(" or more, as it is not known how many nodes {} pods need", pods);
    }
    const bool isEven = perNode > 0 && (pods + perNode - 1) / perNode == *nodes;
    return isEven ? fmt::format(", for {} pods at {} per node", pods, perNode)
                  : fmt::format(", for {} pods on {}", pods, counted(*nodes, "more node"));
}

std::string sharesOf(const MaxRaise& raise, const evidence::AtMaxSize& seen) {
    if (raise.perZone) {
        return fmt::format(" in all, which takes {} in each of its {} zones", *raise.perZone, seen.facts->units.size());
    }
    if (raise.morePerUnit) {
        return fmt::format(" in all, which takes {} more in each of its scaling groups{}", *raise.morePerUnit,
                           seen.zones.empty() ? "" : " in " + listed(seen.zones));
    }
    return "";
}

std::string notTrue(const Condition& condition) {
    const std::string words = condition.reason + (condition.reason.empty() || condition.message.empty() ? "" : ": ") +
                              excerpt(condition.message);
    return fmt::format("{} is not True{}", condition.type, words.empty() ? "" : " (" + words + ")");
}

std::string whyNotReady(const evidence::PoolNotReady& seen) {
    using Why = evidence::PoolNotReady::Reason;
    const std::string nodeClass = describe(seen.nodeClass);
    switch (seen.reason) {
    case Why::Deleted: return "it is being deleted";
    case Why::ClassMissing: return fmt::format("its {} does not exist", nodeClass);
    case Why::ClassCondition: return fmt::format("on {}, {}", nodeClass, notTrue(seen.condition));
    case Why::PoolCondition: return notTrue(seen.condition);
    case Why::NoTypes:
        return "its requirements leave only instance types that are not on offer" +
               (seen.instanceType.empty() ? "" : ", such as " + seen.instanceType);
    case Why::NoReservation:
        return fmt::format("it needs reserved capacity, and {} has no active reservation of an instance type that fits",
                           nodeClass);
    case Why::NoImage: break;
    }
    return fmt::format("no image of {} can boot an instance type that fits", nodeClass);
}

} // namespace

Words wordsFor(const evidence::NodesComing& seen, const Voice& voice) {
    return {fmt::format("The autoscaler is adding {} to {}{}, and {} is waiting for that.", counted(seen.nodes, "node"),
                        seen.group.title(), seen.max ? fmt::format(" (maximum {})", *seen.max) : "", voice.thePod),
            {"", fmt::format("Wait for the new node of {}; it usually takes a few minutes.", seen.group.title())}};
}

Words wordsFor(const evidence::ClaimStarting& seen, const Voice& voice) {
    return {fmt::format("Karpenter is starting NodeClaim {} in {} (created {} ago), and {} is waiting for it.",
                        seen.claim, seen.group.title(), formatDuration(seen.age), voice.thePod),
            {"", fmt::format("Wait for the new node of {}; it usually takes a minute or two.", seen.group.title())}};
}

Words wordsFor(const evidence::ScaleUpReported& seen, const Voice& voice) {
    if (seen.pool) {
        return {fmt::format("Karpenter is starting a node in {} for {}. It says: {}.", seen.pool->title(), voice.thePod,
                            excerpt(seen.message)),
                {"", fmt::format("Wait for the new node of {}.", seen.pool->title())}};
    }
    return {fmt::format("A node is being added for {}. The autoscaler says: {}.", voice.thePod, excerpt(seen.message)),
            {"", "Wait for the new node; it usually takes a few minutes."}};
}

Words wordsFor(const evidence::CanGrow& seen, const Voice& voice) {
    return {
        fmt::format("{} fits no node now, but fits {}, and that group can grow.", voice.thePod, describe(seen.node)),
        {"", seen.isPending ? "Wait for the autoscaler to add the node."
                            : "Nothing to do: the autoscaler would add the node."}};
}

Words wordsFor(const evidence::MayProvision& seen, const Voice& voice) {
    const std::string opening = fmt::format("No group that exists can take {}, but {} makes node pools to suit pods",
                                            voice.thePod, seen.provisioner);
    if (seen.cause == Cause::ScalingUp) {
        return {opening + ".", {"", "Wait for the new pool; it usually takes a few minutes."}};
    }
    if (seen.waited == Seconds(0)) {
        return {opening + ", in sizes that Headroom cannot know.", {"", "Start one such pod to find out."}};
    }
    return {
        fmt::format("{}. After {}, it has reported nothing about this pod.", opening, formatDuration(seen.waited)),
        {"the cluster's autoscaler logs",
         "Check that the region has such a machine, and read the noScaleUp entries of the cluster's autoscaler logs."}};
}

Words wordsFor(const evidence::AtMaxSize& seen, const Voice& voice) {
    const std::string group = seen.group.title();
    const int raised = std::get<fix::SetBounds>(voice.fix).max;
    const std::string maximum = seen.zones.empty() ? fmt::format("its maximum {} {}", seen.isMaxKnown ? "of" : "with",
                                                                 counted(seen.max, "node"))
                                                   : "its maximum in " + listed(seen.zones);
    const MaxRaise raise = raiseMax(*seen.facts, raised, seen.flags, seen.zones);
    const std::string& file = seen.facts->declaredIn;
    return {
        fmt::format(
            "{}, which {}.{}", needsNewNode(seen.group, voice),
            seen.isReached ? "is at " + maximum : fmt::format("reaches {} with the pods ahead of it", maximum),
            seen.isReached && seen.coming > 0
                ? fmt::format(" The {} on the way will not hold all the waiting pods.", counted(seen.coming, "node"))
                : ""),
        {"the bounds of " + group,
         fmt::format("Raise the maximum of {} to {}{}{}{}.", group, raised, sharesOf(raise, seen),
                     forBacklog(seen.backlog), file.empty() ? "" : ", in " + file + " too"),
         raise.snippet}};
}

Words wordsFor(const evidence::AtPoolLimit& seen, const Voice& voice) {
    const std::string pool = seen.group.title();
    const std::string& name = seen.resource;
    const Resources& limits = std::get<fix::SetLimits>(voice.fix).limits;
    return {fmt::format("{} {} of its {} limit of {}. The smallest node that holds {}, {}, would add {}.",
                        seen.isReached ? pool + " uses" : fmt::format("With the pods ahead, {} would use", pool),
                        resource::spoken(name, seen.used), name, resource::spoken(name, seen.limit), voice.thePod,
                        seen.instanceType, resource::spoken(name, seen.adds)),
            {pool,
             fmt::format("Raise spec.limits of {} to {}{}.", pool, limits.spoken(": ", resource::Rounding::Up),
                         forBacklog(seen.backlog)),
             voice.kubectl({"patch", "nodepool", seen.group.pool, "--type=merge", "-p", specPatch("limits", limits)})}};
}

Words wordsFor(const evidence::AtClusterLimit& seen, const Voice& voice) {
    const std::string opening = needsNewNode(seen.group, voice) + ", but a limit on the whole cluster is reached";
    const std::string where = seen.autoscaler ? seen.autoscaler->describe() : "";
    if (seen.flag.empty()) {
        return {fmt::format("{}: the autoscaler says \"{}\".", opening, seen.message),
                {where, fmt::format("Raise {}.", platformOf(seen.provider).clusterLimitSetting)}};
    }
    return {fmt::format("{}: the cluster {} {} against {}={}.", opening, seen.isReached ? "has" : "would have",
                        seen.resource == resource::nodes ? counted(seen.used.units(), "node")
                                                         : describeAmount(seen.resource, seen.used),
                        seen.flag, seen.value),
            {where, fmt::format("Raise {} in {}.", seen.flag, where),
             snippet::comment(fmt::format("Raise {}={}", seen.flag, excerpt(seen.value)))}};
}

Words wordsFor(const evidence::LowPriority& seen, const Voice& voice) {
    const Pod& pod = voice.pod;
    return {fmt::format("{} has priority {}{}, below the autoscaler's --expendable-pods-priority-cutoff of {}, so {} "
                        "will not grow for it.",
                        voice.thePod, pod.requirements.priority,
                        pod.priorityClass.empty() ? "" : " (PriorityClass " + pod.priorityClass + ")", seen.cutoff,
                        seen.group.title()),
            {voice.spec(), fmt::format("Give it a PriorityClass with a value of {} or more.", seen.cutoff),
             snippet::yaml({{"apiVersion", "scheduling.k8s.io/v1"},
                            {"kind", "PriorityClass"},
                            {"metadata", {{"name", "lowest-that-scales"}}},
                            {"value", seen.cutoff}})}};
}

Words wordsFor(const evidence::TooFewTypes& seen, const Voice& voice) {
    const std::string pool = seen.group.title();
    return {
        fmt::format(
            "{} sets minValues: {} for {}, but the instance types that can hold {} have only {} of those values.", pool,
            seen.minValues, seen.key, voice.thePod, seen.values),
        {pool,
         fmt::format("Lower minValues for {} to {} in {}, or let the pod use more types.", seen.key, seen.values, pool),
         snippet::yaml({{"minValues", seen.values}})}};
}

Words wordsFor(const evidence::AutoscalerDown& seen, const Voice& voice) {
    const std::string_view name = seen.group.pool.empty() ? "the Cluster Autoscaler" : "Karpenter";
    const ObjectRef object = seen.autoscaler.value_or(ObjectRef());
    if (seen.findsNoGroups) {
        return {fmt::format("{}, and {} is adding none: {}.", needsNewNode(seen.group, voice), name, seen.fault),
                {object.describe(),
                 "Check the autoscaler's region and account, and that each scaling group has the tags named in "
                 "--node-group-auto-discovery.",
                 voice.kubectl(
                     {"-n", object.ns, "logs", fmt::format("{}/{}", lowered(kindName(object.kind)), object.name)})}};
    }
    return {fmt::format("{}, and {} is adding none: {}.", needsNewNode(seen.group, voice), name, seen.fault),
            {object.describe(),
             object.kind == Kind::StatusMap
                 ? fmt::format("Get {} running again. Where the cloud runs it, the cause is only in the cloud's logs.",
                               name)
                 : fmt::format("Get {} running again; its log will say what stopped it.", object.describe()),
             voice.kubectl({"-n", object.ns, "describe", lowered(kindName(object.kind)), object.name})}};
}

Words wordsFor(const evidence::CloudRefused& seen, const Voice& voice) {
    const FixText advice = adviceFor(
        seen.known, {"the cloud account", "The cause is only in the cloud's logs: read the group's scaling activity "
                                          "there for a quota, a stock-out or a missing permission."});
    const std::string error =
        seen.claim.empty() ? seen.error : fmt::format("NodeClaim {} has {}", seen.claim, seen.error);
    return {fmt::format("{}, and the cloud did not provide one{}.", needsNewNode(seen.group, voice),
                        error.empty() ? "; the autoscaler is in backoff and gives no reason" : ": " + excerpt(error)),
            advice};
}

Words wordsFor(const evidence::MachinesNotJoining& seen, const Voice& voice) {
    const std::string unregistered =
        seen.longUnregistered > 0 ? fmt::format(": {} never registered with the cluster", seen.longUnregistered) : "";
    return {fmt::format("{}, where {} did not become ready{}.", needsNewNode(seen.group, voice),
                        counted(seen.machines, "machine"),
                        seen.error.empty() ? unregistered : ": " + excerpt(seen.error)),
            adviceFor(seen.known, {seen.group.title(), "The cause is only in the cloud's logs: read the machine's boot "
                                                       "log for a bad image, network or node role."})};
}

Words wordsFor(const evidence::ClaimNotJoining& seen, const Voice& voice) {
    const std::string condition = seen.condition ? notTrue(*seen.condition) : "has no node";
    const bool lacksDevice = seen.condition && seen.condition->reason == "ResourceNotRegistered";
    std::string state =
        seen.attempts > 0
            ? fmt::format("none of the {} NodeClaims that Karpenter has started for it became a node", seen.attempts)
            : "its last machines never joined: " + condition;
    if (!seen.claim.empty()) {
        state = fmt::format("NodeClaim {}{} is {} old and {}", seen.claim,
                            seen.instanceType.empty() ? "" : " (" + seen.instanceType + ")", formatDuration(seen.age),
                            condition);
    }
    return {fmt::format("{}, but {}.{}", needsNewNode(seen.group, voice), state,
                        seen.warning.empty() ? "" : " Its node's last warning says: " + excerpt(seen.warning) + "."),
            {describe(seen.nodeClass),
             lacksDevice
                 ? "Check that the node's image has the driver, and that the device plugin starts on it. If the "
                   "instance type is not supported, leave it out of the pool."
                 : "The cause is only in the cloud's logs: see why the machine stopped, and check its boot log for a "
                   "bad image, disk key, user data, network or node role.",
             voice.kubectl(seen.claim.empty() ? Strings{"describe", "nodepool", seen.group.pool}
                                              : Strings{"describe", "nodeclaim", seen.claim})}};
}

Words wordsFor(const evidence::PoolNotReady& seen, const Voice& voice) {
    const Owner owner = seen.isClassAtFault ? seen.nodeClass : Owner{"NodePool", seen.group.pool};
    const bool needsReservation = seen.reason == evidence::PoolNotReady::Reason::NoReservation;
    std::string advice = fmt::format("Fix {}, then check that {} reports Ready.", describe(owner), seen.group.title());
    const bool hasNoTypes = seen.reason == evidence::PoolNotReady::Reason::NoTypes;
    if (hasNoTypes) {
        advice = fmt::format("Widen the requirements of {}{}.", describe(owner),
                             seen.nodeClass.kind == "NodeClass"
                                 ? "; EKS Auto Mode launches no type with one CPU, and no nano, micro or small"
                                 : ", to types that this version of Karpenter knows and the region has");
    } else if (needsReservation) {
        advice = fmt::format(
            "Name an active reservation in the capacityReservationSelectorTerms of {}, or allow on-demand in {}.",
            describe(owner), seen.group.title());
    }
    return {fmt::format("{}, which {}: {}.", needsNewNode(seen.group, voice),
                        needsReservation || hasNoTypes ? "can launch none" : "is not ready", whyNotReady(seen)),
            {describe(owner), seen.known ? seen.known->fix : advice,
             voice.kubectl({"describe", lowered(owner.kind), owner.name})}};
}

Words wordsFor(const evidence::NoScaleUp& seen, const Voice& voice) {
    const std::string& file = seen.onlyDeclaredIn;
    std::string reason = seen.message ? fmt::format("The autoscaler says: {}.", excerpt(*seen.message))
                                      : "The autoscaler gives no reason.";
    if (!file.empty()) {
        reason = seen.unseen.empty() ? fmt::format("Only {} names that group; no autoscaler lists it.", file)
                                     : capitalised(seen.unseen) + ".";
    }
    if (seen.lacksOffering) {
        const std::string pool = seen.node.group.title();
        return {
            fmt::format("{} fits {}, but Karpenter finds none on offer. {}", voice.thePod, describe(seen.node), reason),
            {pool, fmt::format("Allow more instance types, zones or capacity types in {}. The zones may not have these "
                               "types, or may be out of them for now.",
                               pool)}};
    }
    return {fmt::format("{} fits {}, yet after {} none is being added. {}", voice.thePod, describe(seen.node),
                        formatDuration(seen.waited), reason),
            {"the autoscaler",
             file.empty()
                 ? "Read the autoscaler's log. Where the cloud runs it, the answer is only in the cloud's logs."
                 : fmt::format("Check that {} has been applied, and that the autoscaler manages {}.", file,
                               seen.node.group.title())}};
}

Words wordsFor(const evidence::UnknownGroups& seen, const Voice& voice) {
    const bool isOne = seen.groups.size() == 1;
    const std::string mayFit = seen.isUnmatched
                                   ? fmt::format("selects {}, which no running node has. It may fit",
                                                 join(describeLabels(voice.pod.requirements.nodeSelector), ", "))
                                   : "may fit";
    return {
        fmt::format("{} {} {} {}, but Headroom does not know what a new node there looks like.{}", voice.thePod, mayFit,
                    isOne ? "group" : "one of the groups", listed(seen.groups, 5),
                    seen.message ? " The autoscaler says: " + excerpt(*seen.message) + "." : ""),
        {"", fmt::format("{0} the file that declares {1} (File > Import groups, or --groups), or describe {1} on the "
                         "Node groups page.",
                         seen.isUnmatched && !seen.message ? "Check the selector for a typo. Then import" : "Import",
                         isOne ? "that group" : "those groups")}};
}

} // namespace headroom
