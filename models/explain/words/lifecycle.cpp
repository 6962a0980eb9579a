#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string refusedSubject(const std::optional<Owner>& controller, const Voice& voice) {
    return controller ? fmt::format("{} {} cannot create {}", controller->kind, controller->name, voice.thePod)
                      : voice.thePod + " would be refused";
}

FixText inspection(const std::string& advice, const Voice& voice) {
    return {voice.spec(), advice, voice.kubectl({"-n", voice.pod.ns, "describe", "pod", voice.pod.name})};
}

Words cannotStart(const std::string& why, const Voice& voice) {
    return {fmt::format("{} is on node {}, but cannot start: {}.", voice.thePod, voice.pod.nodeName, why),
            inspection("Supply or correct what that message names. The pod's events and logs tell more.", voice)};
}

} // namespace

Words wordsFor(const evidence::OverQuota& seen, const Voice& voice) {
    Strings excesses;
    for (const auto& [key, wanted, used, hard] : seen.excesses) {
        excesses.push_back(fmt::format("{} more {} with {} of {} used", resource::exact(key, wanted), key,
                                       resource::exact(key, used), resource::exact(key, hard)));
    }
    const auto& [quota, hard] = std::get<fix::SetQuota>(voice.fix);
    return {fmt::format("{} because of {}: it needs {}.", refusedSubject(seen.controller, voice), quota.describe(),
                        listed(excesses)),
            {quota.describe(),
             fmt::format("Raise {} to {}, or stop other pods in namespace {}.", quota.describe(), hard.describe(": "),
                         quota.ns),
             voice.kubectl({"-n", quota.ns, "patch", "resourcequota", quota.name, "--type=merge", "-p",
                            specPatch("hard", hard)})}};
}

Words wordsFor(const evidence::QuotaNeedsRequests& seen, const Voice& voice) {
    return {fmt::format("{} because ResourceQuota {} requires every container to set {}.",
                        refusedSubject(seen.controller, voice), seen.quota, seen.keys),
            {"the pod template",
             fmt::format("Set {} on every container, or give the namespace a LimitRange with defaults.", seen.keys)}};
}

Words wordsFor(const evidence::BeingDeleted& /*seen*/, const Voice& voice) {
    return {voice.thePod + " is being deleted, so it will not be placed.",
            {"", "Nothing to do. If it stays, look at its finalizers."}};
}

Words wordsFor(const evidence::Gated& seen, const Voice& voice) {
    return {
        fmt::format("{} has the scheduling gate {}, so the scheduler does not look at it.", voice.thePod,
                    listed(seen.gates)),
        {"the controller that owns " + seen.gates[0],
         fmt::format("Find out why the controller that set {} has not lifted it; Kueue, for one, holds pods until "
                     "their queue admits them.",
                     seen.gates[0]),
         voice.kubectl({"-n", voice.pod.ns, "get", "pod", voice.pod.name, "-o", "jsonpath={.spec.schedulingGates}"})}};
}

Words wordsFor(const evidence::SchedulerMissing& seen, const Voice& voice) {
    const std::string summary = fmt::format("{} names the scheduler {}, which has not looked at it in {}.",
                                            voice.thePod, seen.scheduler, formatDuration(seen.waited));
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
    return {fmt::format("By every rule that Headroom knows, {} fits node {} now. The scheduler last said: {}.",
                        voice.thePod, listed(seen.nodes, 2), excerpt(seen.message)),
            {"the scheduler", "If room has only just come free, wait a moment. Otherwise the scheduler has a plugin or "
                              "extender of its own, or has stopped: read its log."}};
}

Words wordsFor(const evidence::MayFit& seen, const Voice& voice) {
    const std::string group = seen.node.group.title();
    return {fmt::format("{} may fit {}, but {}.", voice.thePod, describe(seen.node), voice.whyUnjudged(seen.obstacle)),
            seen.node.isFresh
                ? FixText{group, fmt::format("Start one node of {} to find out.", group)}
                : FixText{"", "Go by the scheduler's own message, or look again with more of the cluster in view."}};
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

Words wordsFor(const evidence::BoundToLostNode& seen, const Voice& voice) {
    const std::string& node = voice.pod.nodeName;
    return {fmt::format("{} is bound to node {}, which {}.", voice.thePod, node,
                        seen.exists ? "is NotReady" : "does not exist"),
            {"node " + node, "Mend the node, or delete the pod so that it is made again elsewhere.",
             voice.kubectl({"describe", "node", node})}};
}

Words wordsFor(const evidence::ImagePullFails& seen, const Voice& voice) {
    using Why = evidence::ImagePullFails::Reason;
    std::string advice = fmt::format("Check the name and tag of {} in {}, and the pull secret for its registry.",
                                     seen.image, voice.spec());
    if (seen.reason == Why::RateLimit) {
        advice = "The registry is limiting pulls: log in to it with an imagePullSecret, or use a mirror.";
    } else if (seen.reason == Why::DiskFull) {
        advice = fmt::format("Node {} is out of disk: give its group a larger one, or use a smaller image.",
                             voice.pod.nodeName);
    }
    return {fmt::format("{} is on node {}, which cannot pull {} ({}).{}", voice.thePod, voice.pod.nodeName, seen.image,
                        seen.waitingReason,
                        seen.message.empty() ? "" : " The kubelet says: " + excerpt(seen.message) + "."),
            inspection(advice, voice)};
}

Words wordsFor(const evidence::CrashLooping& seen, const Voice& voice) {
    return cannotStart(fmt::format("container {} is in CrashLoopBackOff after {}, with exit code {}", seen.container,
                                   counted(seen.restarts, "restart"), seen.exitCode),
                       voice);
}

Words wordsFor(const evidence::CannotStart& seen, const Voice& voice) {
    return cannotStart(fmt::format("{}{}{}",
                                   seen.container.empty() ? "" : fmt::format("container {} has ", seen.container),
                                   seen.reason, seen.message.empty() ? "" : " (" + excerpt(seen.message) + ")"),
                       voice);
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
