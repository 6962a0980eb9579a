#include "diagnosis/findings/lifecycle.h"

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

using std::chrono::minutes;

constexpr minutes schedulerPatience{1};
// A notebook image of several gigabytes can take this long to pull.
constexpr minutes startPatience{15};

Finding imagePull(const PodQuery& query, const ContainerStatus& status) {
    const Pod& pod = query.pod;
    const auto container = std::ranges::find(pod.containers, status.name, &Container::name);
    const std::string image = container == pod.containers.end() ? status.name : container->image;
    const auto failure = std::ranges::find_if(
        query.context.events, [](const Event* each) { return each->message.starts_with("Failed to pull image"); });
    const std::string said = failure == query.context.events.end() ? status.message : (*failure)->message;
    const std::string words = lowered(said);
    std::string advice = fmt::format("Check the name and tag of {} in {}, and the pull secret for its registry.", image,
                                     query.specLocation());
    if (contains(words, "toomanyrequests") || contains(words, "rate limit")) {
        advice = "The registry is limiting pulls: log in to it with an imagePullSecret, or use a mirror.";
    } else if (contains(words, "no space left")) {
        advice =
            fmt::format("Node {} is out of disk: give its group a larger one, or use a smaller image.", pod.nodeName);
    }
    return {Cause::ImagePull,
            Outlook::Blocked,
            Weight::None,
            fmt::format("The pod is on node {}, which cannot pull {} ({}).{}", pod.nodeName, image,
                        status.waitingReason, said.empty() ? "" : " The kubelet says: " + excerpt(said) + "."),
            {query.specLocation(), advice, query.kubectl({"-n", pod.ns, "describe", "pod", pod.name})}};
}

std::string progressOf(const PodQuery& query) {
    const Pod& pod = query.pod;
    for (const ContainerStatus& status : pod.statuses) {
        const auto container = std::ranges::find(pod.containers, status.name, &Container::name);
        if (status.running && container != pod.containers.end() && container->role == ContainerRole::Init) {
            return fmt::format("running its init container {}", status.name);
        }
    }
    const Event* pull = query.latest({"Pulling", "Pulled"});
    return pull && pull->reason == "Pulling" ? "pulling " + excerpt(after(pull->message, "Pulling "))
                                             : "starting its containers";
}

} // namespace

std::optional<Finding> explainUnconsidered(const PodQuery& query, bool fitsANode) {
    const Pod& pod = query.pod;
    if (pod.deleting) {
        return Finding{Cause::Unknown,
                       Outlook::Waiting,
                       Weight::None,
                       "The pod is being deleted, so it will not be placed.",
                       {"", "Nothing to do. If it stays, look at its finalizers."}};
    }
    if (const Strings& gates = pod.requirements.gates; !gates.empty()) {
        return Finding{
            Cause::Gated,
            Outlook::Blocked,
            Weight::None,
            fmt::format("The pod has the scheduling gate {}, so the scheduler does not look at it.", listed(gates)),
            {"the controller that owns " + gates[0],
             fmt::format("Find out why the controller that set {} has not lifted it; Kueue, for one, holds pods until "
                         "their queue admits them.",
                         gates[0]),
             query.kubectl({"-n", pod.ns, "get", "pod", pod.name, "-o", "jsonpath={.spec.schedulingGates}"})},
            Patch{.pod = [](Pod& mended) { mended.requirements.gates.clear(); }}};
    }
    const std::string& scheduler = pod.requirements.scheduler;
    const bool isDefault = scheduler == PodRequirements().scheduler;
    const bool wasLookedAt =
        pod.condition("PodScheduled") || std::ranges::any_of(query.context.events, [](const Event* each) {
            return speakerOf(*each) == Speaker::Scheduler;
        });
    if (wasLookedAt || query.waited() < schedulerPatience || (isDefault && !fitsANode)) {
        return std::nullopt;
    }
    return Finding{Cause::SchedulerMissing,
                   Outlook::Blocked,
                   Weight::None,
                   fmt::format("The pod names the scheduler {}, which has not looked at it in {}.", scheduler,
                               formatDuration(query.waited())),
                   isDefault ? Fix{"the control plane", "Check that kube-scheduler is running and holds its lease.",
                                   query.kubectl({"-n", "kube-system", "get", "lease", "kube-scheduler"})}
                             : Fix{"the scheduler " + scheduler,
                                   fmt::format("Get {} running again, or set schedulerName to default-scheduler in {}.",
                                               scheduler, query.specLocation()),
                                   query.style() == snippet::Style::HubProfile
                                       ? "scheduling:\n  userScheduler:\n    enabled: false"
                                       : "schedulerName: default-scheduler"},
                   Patch()};
}

Finding explainStart(const PodQuery& query) {
    constexpr std::array pullFailures{"ErrImagePull",      "ImagePullBackOff",    "InvalidImageName",
                                      "ErrImageNeverPull", "RegistryUnavailable", "ImageInspectError"};
    const Pod& pod = query.pod;
    const Fix inspect{query.specLocation(),
                      "Supply or correct what that message names. The pod's events and logs tell more.",
                      query.kubectl({"-n", pod.ns, "describe", "pod", pod.name})};
    const auto stuck = [&](const std::string& why) {
        return Finding{Cause::Starting, Outlook::Blocked, Weight::None,
                       fmt::format("The pod is on node {}, but cannot start: {}.", pod.nodeName, why), inspect};
    };
    for (const ContainerStatus& status : pod.statuses) {
        if (includes(pullFailures, status.waitingReason)) {
            return imagePull(query, status);
        }
        if (status.waitingReason == "CrashLoopBackOff") {
            return stuck(fmt::format("container {} is in CrashLoopBackOff after {}, with exit code {}", status.name,
                                     counted(status.restarts, "restart"), status.exitCode.value_or(0)));
        }
        if (contains(status.waitingReason, "Error")) {
            return stuck(fmt::format("container {} has {}{}", status.name, status.waitingReason,
                                     status.message.empty() ? "" : " (" + excerpt(status.message) + ")"));
        }
    }

    const Node* node = findRecord(query.snapshot.nodes, pod.nodeName);
    const Source& nodes = query.snapshot.source(Kind::Node);
    if (node ? node->unmet("Ready") != nullptr : nodes.isComplete() && nodes.state != SourceState::Omitted) {
        return {Cause::NodeUnavailable,
                Outlook::Blocked,
                Weight::None,
                fmt::format("The pod is bound to node {}, which {}.", pod.nodeName,
                            node ? "is NotReady" : "does not exist"),
                {"node " + pod.nodeName, "Mend the node, or delete the pod so that it is made again elsewhere.",
                 query.kubectl({"describe", "node", pod.nodeName})}};
    }
    const Event* last = query.latest({"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "NetworkNotReady",
                                      "Pulling", "Pulled", "Started"});
    if (last && last->warning) {
        return stuck(fmt::format("{} ({})", last->reason, excerpt(last->message)));
    }
    const Condition* scheduled = pod.condition("PodScheduled");
    const Seconds elapsed = scheduled && scheduled->since ? query.snapshot.now - *scheduled->since : query.waited();
    const bool isSlow = elapsed > startPatience;
    return {Cause::Starting, isSlow ? Outlook::Unknown : Outlook::Waiting, Weight::None,
            fmt::format("The pod has been on node {} for {}, and is {}.", pod.nodeName, formatDuration(elapsed),
                        progressOf(query)),
            isSlow ? Fix{inspect.where, "That is unusually long: read the pod's events and logs.", inspect.snippet}
                   : Fix{"", "Wait for it to start."}};
}

Finding explainUnplaced(const PodQuery& query, const Strings& fitsNodes) {
    const Condition* refusal = query.pod.unmet("PodScheduled");
    const bool nodeIsNew = std::ranges::any_of(fitsNodes, [&](const std::string& name) {
        const Node* node = findRecord(query.snapshot.nodes, name);
        return node->created && query.snapshot.ageOf(*node) < 2 * schedulerPatience;
    });
    if (!refusal || nodeIsNew || query.waited() < schedulerPatience) {
        return {Cause::Starting,
                Outlook::Waiting,
                Weight::None,
                fmt::format("The pod fits node {} now, and is waiting for the scheduler's next attempt.",
                            listed(fitsNodes, 2)),
                {"", "Wait for the scheduler."}};
    }
    return {Cause::Unknown,
            Outlook::Unknown,
            Weight::None,
            fmt::format("By every rule that Headroom knows, the pod fits node {} now. The scheduler last said: {}.",
                        listed(fitsNodes, 2), excerpt(before(refusal->message, " preemption:"))),
            {"the scheduler", "If room has only just come free, wait a moment. Otherwise the scheduler has a plugin or "
                              "extender of its own, or has stopped: read its log."}};
}

Finding explainFromEvents(const PodQuery& query) {
    const Event* last = query.latest({"TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp", "Nominated"});
    if (last && (last->reason == "TriggeredScaleUp" || last->reason == "Nominated") &&
        query.snapshot.now - last->last < startPatience) {
        return {Cause::ScalingUp,
                Outlook::Waiting,
                Weight::None,
                fmt::format("A node is being added for the pod. The autoscaler says: {}.", excerpt(last->message)),
                {"", "Wait for the new node; it usually takes a few minutes."}};
    }
    const Source& nodes = query.snapshot.source(Kind::Node);
    Strings said;
    for (const Reason& reason : mostTellingFirst(latestReasons(query.pod, query.context.events))) {
        said.push_back(fmt::format("\"{}\"{}", reason.text, reason.count ? " on " + reason.scope() : ""));
    }
    return {Cause::Unknown, Outlook::Unknown, Weight::None,
            fmt::format("{} Headroom cannot work out why, because {}.",
                        said.empty() ? "The pod has no node."
                                     : fmt::format("The scheduler refuses the pod: {}.", listed(said, 2)),
                        nodes.gap()),
            nodes.state == SourceState::Forbidden
                ? Fix{"the account's role", "Look again with an account that may list nodes."}
                : Fix{"", "Wait until the nodes have been read."}};
}

} // namespace headroom
