#include "starts/words.h"

#include "explain/explain.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto doing =
    enumNames<StartPhase>("waiting for a node", "waiting for its volumes", "running its init containers",
                          "pulling its image", "starting its container");

std::string sentences(std::initializer_list<std::string> parts) {
    Strings kept(parts);
    std::erase(kept, "");
    return join(kept, " ");
}

std::string longestPhase(const Start& start, const std::vector<PhaseSpan>& phases) {
    constexpr Seconds noticeable{20};
    const auto longest = std::ranges::max_element(phases, {}, &PhaseSpan::length);
    if (longest == phases.end() || longest->length() < noticeable || !longest->isFinished) {
        return "";
    }
    const bool isForNewNode = longest->phase == StartPhase::Node && start.isCold == true;
    return fmt::format("It spent {} {}.", exactDuration(longest->length()),
                       isForNewNode ? "waiting for a new node" : doing.of(longest->phase));
}

std::string adviceOnTime(const Start& start, const std::vector<PhaseSpan>& phases) {
    const auto longest = std::ranges::max_element(phases, {}, &PhaseSpan::length);
    const StartPhase phase = longest == phases.end() ? StartPhase::Ready : longest->phase;
    std::string other;
    if (phase == StartPhase::Node) {
        other = fmt::format(", or keep a node{} ready with placeholders or a higher minimum",
                            start.group.empty() ? "" : " of group " + start.group);
    } else if (phase == StartPhase::Image) {
        other = ", or have the image puller fetch the image beforehand";
    }
    return fmt::format("Raise singleuser.startTimeout in the hub's values{}.", other);
}

std::string openingOf(const Start& start, const std::vector<PhaseSpan>& phases, Time now) {
    const std::string length = exactDuration(start.length(now).value_or(Seconds(0)));
    const std::string stuck = phases.empty() ? "starting" : std::string(doing.of(phases.back().phase));
    switch (start.outcome()) {
    case StartOutcome::Starting: return fmt::format("It has been starting for {}, and is {}.", length, stuck);
    case StartOutcome::TimedOut:
        return fmt::format("{} after {}{}, while it was {}.",
                           start.timeout ? "The hub gave up" : "It was deleted, as at the hub's timeout,",
                           start.ended ? "" : "at least ", length, stuck);
    case StartOutcome::Failed:
        return start.ended
                   ? fmt::format("It ended after {}, while it was {}.", length, stuck)
                   : fmt::format("It never started. It was still {} after {}, and it is not known when it was deleted.",
                                 stuck, length);
    default: break;
    }
    if (start.showsOnlyItsEnd()) {
        return "The events that are left do not show whether it had started.";
    }
    return start.ending == Start::Ending::Unwatched
               ? fmt::format("It was {} after {}. Headroom did not see whether it then started.", stuck, length)
               : fmt::format("It was withdrawn after {}, while it was {}.", length, stuck);
}

PostMortem ofOneThatRan(const Start& start, const std::vector<PhaseSpan>& phases, Time now) {
    if (start.outcome() == StartOutcome::TimedOut) {
        return {sentences({fmt::format("Its container ran only after {}, when the hub had given up.",
                                       exactDuration(start.length(now).value_or(Seconds(0)))),
                           longestPhase(start, phases)}),
                adviceOnTime(start, phases)};
    }
    if (start.hasFailed()) {
        const PostMortem death = postMortem(start.stops[0], start);
        return {"Its container ended within moments of starting. " + death.summary, death.fix};
    }
    const auto length = start.length(now);
    if (!length) {
        return {"It started. Headroom can no longer see how long that took."};
    }
    return {sentences(
        {fmt::format("It started in {}{}.", exactDuration(*length), start.isCold == true ? ", on a new node" : ""),
         longestPhase(start, phases)})};
}

std::string crashOf(const Stop& stop) {
    constexpr int killed = 137;
    if (!stop.exitCode) {
        return "Its container kept ending. Its events do not say why.";
    }
    return stop.exitCode == killed
               ? "Its container was killed (exit code 137). Nothing shows that memory was the reason."
               : fmt::format("Its container crashed with exit code {}.", stop.exitCode.value_or(0));
}

PostMortem ofMemory(const Stop& stop, const std::string& spec) {
    if (!stop.memoryLimit.isPositive()) {
        return {"It was killed for memory. It has no limit, so its node ran out.",
                fmt::format("Give it a memory request that covers its use, and a limit, in {}.", spec)};
    }
    return {fmt::format("It was killed for memory, with a limit of {}.",
                        resource::rounded(resource::memory, stop.memoryLimit)),
            fmt::format("Use a larger profile, or raise the memory limit in {}.", spec)};
}

PostMortem ofSign(const Stop& stop, const Start& start) {
    using enum Stop::Sign;
    const bool isServer = start.kind == UserPod::Server;
    const std::string spec = Holder{isServer ? Holder::Type::HubUser : Holder::Type::DaskCluster}.specLocation();
    const std::string node = start.node.empty() ? "its node" : "node " + start.node;
    const std::string said = stop.message.empty() ? "." : ": " + stop.message + ".";
    const std::string onDemand = isServer ? "Run servers on on-demand nodes." : "";
    const std::string spot = stop.isOnSpot ? " That was a spot node, so the cloud probably reclaimed it." : "";
    switch (stop.sign) {
    case Unseen:
        return {start.ending == Start::Ending::Unwatched
                    ? "It was gone by this time. No remaining record says why."
                    : "It disappeared some time after this. No remaining record says when or why."};
    case StatusLost:
        return {"Its container ended, and the kubelet does not know how. This happens when a node restarts."};
    case Deleted:
        return {isServer ? "It was stopped by its user, an admin or the idle culler; the cluster does not show which."
                         : "It was stopped."};
    case DeletedAtHttpTimeout:
        return {"It was stopped just as the hub's wait for an answer ran out, so the server probably never answered.",
                "Look for \"never showed up\" in the hub's log. If the server is only slow, raise http_timeout."};
    case Exited: return {"Its container exited by itself, with no error."};
    case Crashed: return {crashOf(stop), "Only its log says why: read that with --previous while the pod exists."};
    case EvictionApi:
        return {fmt::format("It was evicted from {}, as a drain does. The eviction does not name who asked for it.{}",
                            node,
                            stop.isOnSpot ? " That is a spot node, which is drained when the cloud reclaims it." : "")};
    case Tainted:
        return {fmt::format("It was evicted for a NoExecute taint on {}.", node), "Find out what set that taint."};
    case NodeLost:
        return {fmt::format("It was lost with {}, which stopped answering or went away.{}", node, spot),
                stop.isOnSpot ? onDemand : "Look in the cloud's log for what became of that machine."};
    case NodeShutdown:
        return {fmt::format("It ended because {} shut down.", node),
                "Look in the cloud's log for an upgrade or maintenance."};
    case Rejected:
        return {fmt::format("The kubelet of {} rejected it{}", node, said),
                "Start it again. If that node rejects more pods, cordon it."};
    case NodeReplaced:
    case Consolidated:
        return {fmt::format("Karpenter evicted it to {} {}{}", stop.sign == Consolidated ? "consolidate" : "replace",
                            node, said),
                fmt::format("Add the annotation karpenter.sh/do-not-disrupt: \"true\" in {}.", spec)};
    case ScaledDown:
        return {
            fmt::format("The Cluster Autoscaler evicted it to remove {}.", node),
            fmt::format("Add the annotation cluster-autoscaler.kubernetes.io/safe-to-evict: \"false\" in {}.", spec)};
    case OwnDiskLimit:
        return {"It was evicted for writing more to its node's disk than its limit allows" + said,
                fmt::format("Keep large files on a volume, or raise that limit in {}.", spec)};
    case NodePressure:
        return {
            fmt::format("The kubelet of {} evicted it{}", node, said),
            contains(stop.message, "resource: memory")
                ? fmt::format("Raise the memory request to the limit in {}, so that nodes are not overcommitted.", spec)
                : "Give that group's nodes more of what ran out, or set a limit on it for each pod."};
    case SpotShutdown:
        return {fmt::format("It ended because spot {} shut down, so the cloud probably reclaimed it.", node), onDemand};
    case SpotNotice: return {fmt::format("The cloud reclaimed spot {}.", node), onDemand};
    case Preempted:
        return {
            fmt::format("The scheduler preempted it, to make room on {} for a pod of a higher priority.", node),
            fmt::format("Give it a priority no lower than that pod's in {}, or keep such pods off its nodes.", spec)};
    case OomKilled: break;
    }
    return ofMemory(stop, spec);
}

} // namespace

Pod podOf(const Start& start) {
    Pod pod = start.diagnosis->pod;
    pod.name = start.pod;
    pod.ns = start.ns;
    pod.holder = start.kind == UserPod::Server ? Holder{Holder::Type::HubUser, start.user}
                                               : Holder{Holder::Type::DaskCluster, start.name, start.user};
    return pod;
}

PostMortem postMortem(const Start& start, Time now) {
    const std::vector<PhaseSpan> phases = start.phases(now);
    if (start.hasRun) {
        return ofOneThatRan(start, phases, now);
    }
    PostMortem words{sentences({openingOf(start, phases, now), longestPhase(start, phases)})};
    if (!start.stops.empty()) {
        const PostMortem end = postMortem(start.stops.back(), start);
        return {words.summary + " " + end.summary, end.fix};
    }
    if (start.diagnosis && !start.showsOnlyItsEnd()) {
        const Explanation found = explain({start.diagnosis->finding, std::make_shared<const Pod>(podOf(start))});
        words.summary += (start.isOver() ? " Last diagnosis: " : " ") + found.summary;
        words.fix = start.diagnosis->finding.outlook == Outlook::Waiting ? "" : found.fix.text;
    }
    if (words.fix.empty() && start.outcome() == StartOutcome::TimedOut) {
        words.fix = adviceOnTime(start, phases);
    }
    return words;
}

PostMortem postMortem(const Stop& stop, const Start& start) {
    PostMortem words = ofSign(stop, start);
    words.summary += stop.endsPod ? "" : " The pod stayed, to be restarted in place.";
    return words;
}

std::string describe(const Deadline& deadline) {
    const std::string_view whose =
        deadline.isAssumed ? "the chart's default timeout, as the hub's own was not read" : "the hub's timeout";
    if (deadline.left <= Seconds(0)) {
        return fmt::format("It is {} past {}.", exactDuration(-deadline.left), whose);
    }
    std::string outlook;
    if (deadline.isBlocked) {
        outlook = "It will time out unless this is fixed by then.";
    } else if (deadline.isUsuallyLate) {
        outlook =
            "It will probably time out: at least half of the recent starts on a new node of this group took longer.";
    } else if (deadline.usual.median) {
        outlook =
            fmt::format("A start on a new node of this group usually takes {}.", exactDuration(*deadline.usual.median));
    }
    return sentences({fmt::format("It has {} left before {}.", exactDuration(deadline.left), whose), outlook});
}

std::string_view titleOf(StartOutcome outcome) {
    return enumNames<StartOutcome>("Started", "Starting", "Timed out", "Failed", "Outcome unknown").of(outcome);
}

std::string_view titleOf(StopReason reason) {
    return enumNames<StopReason>("Out of memory", "Evicted", "Preempted", "Scaled down", "Spot reclaim", "Node lost",
                                 "Crashed", "Stopped", "Ended unseen")
        .of(reason);
}

std::string_view titleOf(StartPhase phase) {
    return enumNames<StartPhase>("Node", "Volume", "Init", "Image", "Ready").of(phase);
}

std::string_view failureTitle(Cause cause) {
    if (cause == Cause::ScalingUp || cause == Cause::Starting) {
        return cause == Cause::ScalingUp ? "Node came too late" : "Did not start on its node";
    }
    return causeTitle(cause);
}

std::string exactDuration(Seconds length) {
    constexpr std::chrono::minutes minute{1};
    if (length < minute || length >= std::chrono::hours(1) || length % minute == Seconds(0)) {
        return formatDuration(length);
    }
    return fmt::format("{} min {} s", length / minute, (length % minute).count());
}

} // namespace headroom
