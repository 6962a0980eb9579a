#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

FixText inspection(const std::string& advice, const Voice& voice) {
    return {voice.spec(), advice, voice.kubectl({"-n", voice.pod.ns, "describe", "pod", voice.pod.name})};
}

std::string cannotStart(const std::string& why, const Voice& voice) {
    return fmt::format("{} is on node {}, but cannot start: {}.", voice.thePod, voice.pod.nodeName, why);
}

} // namespace

Words wordsFor(const evidence::BeingDeleted& /*seen*/, const Voice& voice) {
    return {voice.thePod + " is being deleted, so it will not be placed.",
            {"", "Nothing to do. If it stays, look at its finalizers."}};
}

Words wordsFor(const evidence::SchedulerMissing& seen, const Voice& voice) {
    const std::string summary =
        fmt::format("{} names the scheduler {}, which has not looked at it {}.", voice.thePod, seen.scheduler,
                    seen.waited > Seconds(0) ? "in " + formatDuration(seen.waited) : "yet");
    if (seen.scheduler == PodRequirements().scheduler) {
        return {summary,
                {"the control plane", "Check that kube-scheduler is running and holds its lease.",
                 voice.kubectl({"-n", "kube-system", "get", "lease", "kube-scheduler"})}};
    }
    return {summary,
            {"the scheduler " + seen.scheduler,
             fmt::format("Get {} running again, or set schedulerName to default-scheduler in {}.", seen.scheduler,
                         voice.spec()),
             voice.style() == snippet::Style::HubProfile
                 ? snippet::yaml({{"scheduling", {{"userScheduler", {{"enabled", false}}}}}})
                 : snippet::yaml({{"schedulerName", "default-scheduler"}})}};
}

Words wordsFor(const evidence::Fits& seen, const Voice& voice) {
    return {
        fmt::format("{} fits {} now: {}.", voice.thePod, counted(std::ssize(seen.nodes), "node"), listed(seen.nodes)),
        {"", "Nothing to do."}};
}

Words wordsFor(const evidence::AwaitingScheduler& seen, const Voice& voice) {
    return {fmt::format("{} fits node {} now, and is waiting for the scheduler's next attempt.", voice.thePod,
                        listed(seen.nodes, 2)),
            {"", "Wait for the scheduler."}};
}

Words wordsFor(const evidence::RefusedThoughItFits& seen, const Voice& voice) {
    return {fmt::format("By every rule that Headroom knows, {} fits node {} now. The scheduler last {}.", voice.thePod,
                        listed(seen.nodes, 2), seen.message.empty() ? "refused it" : "said: " + excerpt(seen.message)),
            {"the scheduler", "If room has only just come free, wait a moment. Otherwise the scheduler has a plugin or "
                              "extender of its own, or has stopped: read its log."}};
}

Words wordsFor(const evidence::MayFit& seen, const Voice& voice) {
    const std::string group = seen.node.group.title();
    return {fmt::format("{} may fit {}, but {}.", voice.thePod, describe(seen.node), voice.whyUnjudged(seen.obstacle)),
            seen.node.isFresh
                ? FixText{group, fmt::format("Start one node of {} to find out.", group)}
                : FixText{"", "Go by the scheduler's own message, or look again with access to more of the cluster."}};
}

Words wordsFor(const evidence::NodesUnseen& seen, const Voice& voice) {
    Strings said;
    for (const Reason& reason : seen.reasons) {
        said.push_back(fmt::format("\"{}\"{}", reason.text, reason.count ? " on " + reason.scope() : ""));
    }
    return {fmt::format("{} Headroom cannot work out why, because {}.",
                        said.empty() ? voice.thePod + " has no node."
                                     : fmt::format("The scheduler refuses {}: {}.", voice.thePod, listed(said, 2)),
                        seen.unseen),
            seen.isForbidden ? FixText{"the account's role", "Look again with an account that may list nodes."}
                             : FixText{"", "Wait until the nodes have been read."}};
}

Words wordsFor(const evidence::OnlyEvents& seen, const Voice& voice) {
    Strings said;
    for (const Reason& reason : seen.reasons) {
        said.push_back(fmt::format("\"{}\"", reason.text));
    }
    if (!seen.message.empty()) {
        said.insert(said.begin(), fmt::format("\"{}\"", excerpt(seen.message)));
    }
    const std::string quoted = said.empty() ? "" : fmt::format(" Its events say {}.", listed(said, 4));
    const auto words = [&](std::string_view state, FixText fix) {
        return Words{fmt::format("{} {}.{}", voice.thePod, state, quoted), std::move(fix)};
    };
    switch (seen.cause) {
    case Cause::ScalingUp: return words("is waiting for a new node", {"", "Wait for the node."});
    case Cause::GroupAtMax:
        return words("has no node, and a group that might hold it is at its maximum",
                     {"the group's bounds", "Raise the maximum of the group that it is meant for."});
    case Cause::ClusterLimit:
        return words("has no node, and the cluster is at its limit", {"the autoscaler's flags", "Raise that limit."});
    case Cause::CloudCapacity:
        return words("has no node, and a scale-up has failed",
                     {"the cloud", "Check the cloud's quota and stock for the group's instance type."});
    case Cause::Starting: return words("has a node, and is starting there", {"", "Wait for it to start."});
    case Cause::Unknown: break;
    default: return words(fmt::format("is held up ({})", causeTitle(seen.cause)), {});
    }
    return words("has no node", {voice.spec(), "Try its profile on the What-if or Profiles page. Run `headroomctl "
                                               "record` to have the next such start diagnosed in full."});
}

Words wordsFor(const evidence::BoundToLostNode& seen, const Voice& voice) {
    const std::string& node = voice.pod.nodeName;
    return {fmt::format("{} is bound to node {}, which {}.", voice.thePod, node,
                        seen.exists ? "is NotReady" : "does not exist"),
            {"node " + node, "Repair the node, or delete the pod so that it is recreated elsewhere.",
             voice.kubectl({"describe", "node", node})}};
}

Words wordsFor(const evidence::ImagePullFails& seen, const Voice& voice) {
    const std::string advice = fmt::format("Check the name and tag of {} in {}, and the pull secret for its registry.",
                                           seen.image, voice.spec());
    return {fmt::format("{} is on node {}, which cannot pull {} ({}).{}", voice.thePod, voice.pod.nodeName, seen.image,
                        seen.waitingReason,
                        seen.message.empty() ? "" : " The kubelet says: " + excerpt(seen.message) + "."),
            adviceFor(seen.known, inspection(advice, voice))};
}

Words wordsFor(const evidence::CrashLooping& seen, const Voice& voice) {
    return {cannotStart(fmt::format("container {} is in CrashLoopBackOff after {}, {}", seen.container,
                                    counted(seen.restarts, "restart"),
                                    seen.isOutOfMemory ? "killed for its use of memory"
                                                       : fmt::format("with exit code {}", seen.exitCode)),
                        voice),
            {voice.spec(),
             seen.isOutOfMemory
                 ? fmt::format("Raise the memory limit of container {} in {}.", seen.container, voice.spec())
                 : fmt::format("Read the log of the last run of container {}: only that says why it exits.",
                               seen.container),
             voice.kubectl({"-n", voice.pod.ns, "logs", voice.pod.name, "-c", seen.container, "--previous"})}};
}

Words wordsFor(const evidence::CannotStart& seen, const Voice& voice) {
    return {cannotStart(fmt::format("{}{}{}",
                                    seen.container.empty() ? "" : fmt::format("container {} has ", seen.container),
                                    seen.reason, seen.message.empty() ? "" : " (" + excerpt(seen.message) + ")"),
                        voice),
            adviceFor(seen.known,
                      inspection(fmt::format("Headroom does not know this error. If similar pods start on other nodes, "
                                             "cordon node {}; if not, compare the pod's spec with one that starts.",
                                             voice.pod.nodeName),
                                 voice))};
}

Words wordsFor(const evidence::DiskHeldElsewhere& seen, const Voice& voice) {
    const std::string node = "node " + seen.node;
    std::string state = seen.isNodeReady ? "" : ", which is NotReady or gone";
    FixText advice{node,
                   fmt::format("Kubernetes detaches it within about 6 minutes. If it does not, shut down the machine "
                               "of {} in the cloud, and "
                               "only then taint it node.kubernetes.io/out-of-service; a disk that is taken from a "
                               "running machine can lose data.",
                               node),
                   voice.kubectl({"get", "volumeattachments"})};
    if (!seen.detachError.empty()) {
        state = ", which fails to detach it: " + excerpt(seen.detachError);
        advice.text = fmt::format("Repair the machine of {0} in the cloud, or drain and delete it, so that the disk "
                                  "detaches. Forcing a disk off a running machine can lose data.",
                                  node);
    } else if (!seen.holder.empty() && seen.isNodeReady) {
        state = fmt::format(", where pod {} uses it", seen.holder);
        advice = {"pod " + seen.holder,
                  fmt::format(
                      "Stop pod {}, or run both pods on {}. A Deployment with such a disk needs the strategy Recreate.",
                      seen.holder, node)};
    }
    return {cannotStart(fmt::format("a Multi-Attach error says that the disk of claim {} is still attached to {}{}",
                                    seen.claim, node, state),
                        voice),
            advice};
}

Words wordsFor(const evidence::Starting& seen, const Voice& voice) {
    std::string progress = seen.pulling ? "pulling " + excerpt(*seen.pulling) : "starting its containers";
    progress = seen.initContainer.empty() ? progress : "running its init container " + seen.initContainer;
    return {fmt::format("{} has been on node {} for {}, and is {}.", voice.thePod, voice.pod.nodeName,
                        formatDuration(seen.elapsed), progress),
            seen.isSlow ? inspection("That is unusually long: read the pod's events and logs.", voice)
                        : FixText{"", "Wait for it to start."}};
}

} // namespace headroom
