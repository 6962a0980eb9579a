#include "diagnosis/findings/lifecycle.h"

#include <array>

namespace headroom {
namespace {

constexpr std::chrono::minutes schedulerPatience{1};
// A notebook image of several gigabytes can take this long to pull.
constexpr std::chrono::minutes startPatience{15};

Finding stuckOn(Evidence evidence, Fix fix = fix::Investigate()) {
    return {std::move(evidence), Outlook::Blocked, Weight::None, std::move(fix)};
}

Finding imagePull(const PodQuery& query, const ContainerStatus& status) {
    using Why = evidence::ImagePullFails::Reason;
    const Pod& pod = query.pod;
    const auto container = std::ranges::find(pod.containers, status.name, &Container::name);
    const auto failure = std::ranges::find_if(
        query.context.events, [](const Event* each) { return each->message.starts_with("Failed to pull image"); });
    evidence::ImagePullFails pull{container == pod.containers.end() ? status.name : container->image,
                                  status.waitingReason,
                                  failure == query.context.events.end() ? status.message : (*failure)->message};
    const std::string words = lowered(pull.message);
    if (contains(words, "toomanyrequests") || contains(words, "rate limit")) {
        pull.reason = Why::RateLimit;
    } else if (contains(words, "no space left")) {
        pull.reason = Why::DiskFull;
    }
    return stuckOn(pull);
}

Finding progressOf(const PodQuery& query) {
    const Pod& pod = query.pod;
    const Condition* scheduled = pod.condition("PodScheduled");
    evidence::Starting start{scheduled && scheduled->since ? query.snapshot.now - *scheduled->since
                                                           : query.context.waited};
    start.isSlow = start.elapsed > startPatience;
    for (const ContainerStatus& status : pod.statuses) {
        const auto container = std::ranges::find(pod.containers, status.name, &Container::name);
        if (start.initContainer.empty() && status.running && container != pod.containers.end() &&
            container->role == ContainerRole::Init) {
            start.initContainer = status.name;
        }
    }
    if (const Event* pull = query.latest({"Pulling", "Pulled"}); pull && pull->reason == "Pulling") {
        start.pulling = after(pull->message, "Pulling ");
    }
    return start.isSlow ? Finding{start, Outlook::Unknown, Weight::None} : waitingFor(start);
}

} // namespace

std::optional<Finding> diagnoseUnconsidered(const PodQuery& query, bool fitsANode) {
    using Part = fix::Restore::Part;
    const Pod& pod = query.pod;
    if (pod.deleting) {
        return waitingFor(evidence::BeingDeleted());
    }
    if (!pod.requirements.gates.empty()) {
        return stuckOn(evidence::Gated{pod.requirements.gates}, fix::Restore{Part::Gates});
    }
    const std::string& scheduler = pod.requirements.scheduler;
    const bool isDefault = scheduler == PodRequirements().scheduler;
    const bool wasLookedAt =
        pod.condition("PodScheduled") || std::ranges::any_of(query.context.events, [](const Event* each) {
            return speakerOf(*each) == Speaker::Scheduler;
        });
    if (wasLookedAt || query.context.waited < schedulerPatience || (isDefault && !fitsANode)) {
        return std::nullopt;
    }
    return stuckOn(evidence::SchedulerMissing{scheduler, query.context.waited}, fix::Restore{Part::Scheduler});
}

Finding diagnoseStart(const PodQuery& query) {
    constexpr std::array pullFailures{"ErrImagePull",      "ImagePullBackOff",    "InvalidImageName",
                                      "ErrImageNeverPull", "RegistryUnavailable", "ImageInspectError"};
    const Pod& pod = query.pod;
    for (const ContainerStatus& status : pod.statuses) {
        if (includes(pullFailures, status.waitingReason)) {
            return imagePull(query, status);
        }
        if (status.waitingReason == "CrashLoopBackOff") {
            return stuckOn(evidence::CrashLooping{status.name, status.restarts, status.exitCode.value_or(0)});
        }
        if (contains(status.waitingReason, "Error")) {
            return stuckOn(evidence::CannotStart{status.name, status.waitingReason, status.message});
        }
    }
    const Node* node = findRecord(query.snapshot.nodes, pod.nodeName);
    const Source& nodes = query.snapshot.source(Kind::Node);
    if (node ? node->unmet("Ready") != nullptr : nodes.isComplete() && nodes.state != SourceState::Omitted) {
        return stuckOn(evidence::BoundToLostNode{node != nullptr});
    }
    const Event* last = query.latest({"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "NetworkNotReady",
                                      "Pulling", "Pulled", "Started"});
    return last && last->warning ? stuckOn(evidence::CannotStart{"", last->reason, last->message}) : progressOf(query);
}

Finding diagnoseUnplaced(const PodQuery& query, const Strings& fitsNodes) {
    const Condition* refusal = query.pod.unmet("PodScheduled");
    const bool nodeIsNew = std::ranges::any_of(fitsNodes, [&](const std::string& name) {
        const Node* node = findRecord(query.snapshot.nodes, name);
        return node->created && query.snapshot.ageOf(*node) < 2 * schedulerPatience;
    });
    if (!refusal || nodeIsNew || query.context.waited < schedulerPatience) {
        return waitingFor(evidence::AwaitingScheduler{fitsNodes});
    }
    return {evidence::RefusedThoughItFits{fitsNodes, std::string(before(refusal->message, " preemption:"))},
            Outlook::Unknown, Weight::None};
}

Finding diagnoseFromEvents(const PodQuery& query) {
    const Event* last = query.latest({"TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp", "Nominated"});
    if (last && (last->reason == "TriggeredScaleUp" || last->reason == "Nominated") &&
        query.snapshot.now - last->last < startPatience) {
        return waitingFor(evidence::ScaleUpReported{std::nullopt, last->message});
    }
    const Source& nodes = query.snapshot.source(Kind::Node);
    return {evidence::NodesUnseen{mostTellingFirst(latestReasons(query.pod, query.context.events)), nodes.gap(),
                                  nodes.state == SourceState::Forbidden},
            Outlook::Unknown, Weight::None};
}

} // namespace headroom
