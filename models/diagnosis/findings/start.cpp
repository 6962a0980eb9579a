#include "diagnosis/findings/start.h"

namespace headroom {
namespace {

// A notebook image of several gigabytes can take this long to pull.
constexpr std::chrono::minutes startPatience{15};

std::optional<evidence::DiskHeldElsewhere> heldDisk(const PodQuery& query, const StartFault& fault) {
    const ClusterSnapshot& snapshot = query.snapshot;
    for (const std::string& name : query.pod.requirements.claims) {
        const VolumeClaim* claim = findRecord(snapshot.claims, name, query.pod.ns);
        if (!claim || !contains(fault.message, "Multi-Attach") ||
            !contains(fault.message, '"' + claim->volumeName + '"')) {
            continue;
        }
        evidence::DiskHeldElsewhere held{name};
        for (const auto& attachment : snapshot.attachments) {
            if (attachment->volumeName == claim->volumeName && attachment->nodeName != query.pod.nodeName) {
                held.node = attachment->nodeName;
                held.detachError = attachment->detachError;
            }
        }
        for (const auto& other : snapshot.pods) {
            const bool isElsewhere = !other->nodeName.empty() && other->nodeName != query.pod.nodeName;
            if (other->ns == claim->ns && isElsewhere && includes(other->requirements.claims, name) &&
                (held.node.empty() ? other->phase != Phase::Pending : other->nodeName == held.node)) {
                held.node = other->nodeName;
                held.holder = other->path();
            }
        }
        const Node* node = findRecord(snapshot.nodes, held.node);
        held.isNodeReady = node && node->isReady();
        if (!held.node.empty()) {
            return held;
        }
    }
    return std::nullopt;
}

/// The container's name stands in where the pod's spec lacks it.
std::string imageOf(const Pod& pod, const std::string& name) {
    const auto container = std::ranges::find(pod.containers, name, &Container::name);
    return container == pod.containers.end() ? name : container->image;
}

Evidence evidenceOf(const PodQuery& query, const StartFault& fault) {
    const Pod& pod = query.pod;
    if (isPullFailure(fault.reason)) {
        return evidence::ImagePullFails{imageOf(pod, fault.container), fault.reason, fault.message, fault.known};
    }
    if (fault.reason == "CrashLoopBackOff" && !fault.known) {
        const ContainerStatus& status = *std::ranges::find(pod.statuses, fault.container, &ContainerStatus::name);
        return evidence::CrashLooping{status.name, status.restarts, status.exitCode.value_or(0),
                                      status.endReason == "OOMKilled"};
    }
    if (auto held = heldDisk(query, fault)) {
        return std::move(*held);
    }
    return evidence::CannotStart{fault.container, fault.reason, fault.message, fault.known};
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

bool isPullFailure(std::string_view reason) {
    return includes(std::array{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull",
                               "RegistryUnavailable", "ImageInspectError"},
                    reason);
}

StartFault faultFrom(const std::string& container, const std::string& reason, const std::string& message) {
    using Step = KnownError::Step;
    return {container, reason, message,
            knownError(isPullFailure(reason) ? Step::Pull : Step::Start, reason + ": " + message)};
}

std::optional<StartFault> standingWarning(const std::vector<const Event*>& events) {
    constexpr std::array warnings{"FailedMount",
                                  "FailedMapVolume",
                                  "FailedAttachVolume",
                                  "FailedCreatePodSandBox",
                                  "NetworkNotReady",
                                  "FailedPrepareDynamicResources",
                                  "VolumePermissionChangeInProgress"};
    std::optional<StartFault> best;
    bool isAttached = false;
    for (const Event* event : events) {
        isAttached = isAttached || event->reason == "SuccessfulAttachVolume";
        // The network is set up only once the volumes are mounted.
        const bool isPastMounts = best && (best->reason == "FailedCreatePodSandBox");
        if (isPastMounts || includes(std::array{"Pulling", "Pulled", "Started"}, event->reason)) {
            break;
        }
        if (includes(warnings, event->reason) && !(isAttached && event->reason == "FailedAttachVolume")) {
            StartFault fault = faultFrom("", event->reason, event->message);
            if (!best || (fault.known && (!best->known || fault.known < best->known))) {
                best = std::move(fault);
            }
        }
    }
    return best;
}

std::optional<StartFault> startFaultOf(const Pod& pod, const std::vector<const Event*>& events) {
    for (const ContainerStatus& status : pod.statuses) {
        const std::string& reason = status.waitingReason;
        if (!isPullFailure(reason) && reason != "CrashLoopBackOff" && !contains(reason, "Error")) {
            continue;
        }
        // In a back-off, only the event of the last failure says what it was.
        const auto failure = std::ranges::find_if(events, [&](const Event* each) {
            const bool isItsOwn = each->container.empty() || each->container == status.name;
            if (!isPullFailure(reason)) {
                return isItsOwn && reason == "CrashLoopBackOff" && each->reason == "Failed";
            }
            // Containers with one image share its back-off, so only one of them may have the event.
            return each->message.starts_with("Failed to pull image") &&
                   (isItsOwn || contains(each->message, '"' + imageOf(pod, status.name) + '"'));
        });
        return faultFrom(status.name, reason, failure == events.end() ? status.message : (*failure)->message);
    }
    return pod.phase == Phase::Pending ? standingWarning(events) : std::nullopt;
}

Finding diagnoseStart(const PodQuery& query) {
    const auto fault = startFaultOf(query.pod, query.context.events);
    const Node* node = findRecord(query.snapshot.nodes, query.pod.nodeName);
    const bool isLost = node ? node->unmet("Ready") != nullptr : query.snapshot.provesAbsence(Kind::Node);
    if (isLost && (!fault || (fault->container.empty() && fault->reason != "NetworkNotReady"))) {
        return {evidence::BoundToLostNode{node != nullptr}, Outlook::Blocked, Weight::None};
    }
    return fault ? Finding{evidenceOf(query, *fault), Outlook::Blocked, Weight::None} : progressOf(query);
}

} // namespace headroom
