#include "diagnosis/findings/start.h"

namespace headroom {
namespace {

Finding diagnoseGoneFromNode(const std::vector<const Event*>& events) {
    const auto failure = std::ranges::find_if(events, [](const Event* each) {
        return each->reason == "Failed" && each->message.starts_with("Error: ") &&
               !isPullFailure(after(each->message, "Error: "));
    });
    if (failure != events.end()) {
        const StartFault fault = faultFrom((*failure)->container, "an error", (*failure)->message);
        return {evidence::CannotStart{fault.container, fault.reason, fault.message, fault.known}, Outlook::Blocked};
    }
    Strings haveTheirImage;
    for (const Event* event : events) {
        if (event->reason == "Pulled" || event->reason == "Started") {
            haveTheirImage.push_back(event->container);
        }
        if (event->message.starts_with("Failed to pull image") && !includes(haveTheirImage, event->container)) {
            return {evidence::ImagePullFails{std::string(before(after(event->message, "\""), "\"")), "ErrImagePull",
                                             event->message, knownError(KnownError::Step::Pull, event->message)},
                    Outlook::Blocked};
        }
    }
    if (const auto fault = standingWarning(events)) {
        return {evidence::CannotStart{"", fault->reason, fault->message, fault->known}, Outlook::Blocked};
    }
    const Event& last = *events.front();
    return waitingFor(evidence::OnlyEvents{Cause::Starting, {}, last.reason == "Scheduled" ? "" : last.message});
}

/// A count of nodes that lack room cannot tell a full group from one that is too small, so that stays unknown.
Cause causeIn(const std::vector<Reason>& reasons) {
    using Code = Reason::Code;
    for (const auto& [code, cause] : {std::pair(Code::Backoff, Cause::CloudCapacity),
                                      {Code::ClusterLimit, Cause::ClusterLimit},
                                      {Code::MaxSize, Cause::GroupAtMax}}) {
        // The autoscaler skips a group before it tests the pod, so only its being the one group left tells.
        const auto isSetAside = [&, own = code](const Reason& each) {
            return each.speaker != Speaker::ClusterAutoscaler || each.code == own || each.code == Code::Selector;
        };
        if (std::ranges::count(reasons, code, &Reason::code) > 0 && std::ranges::all_of(reasons, isSetAside)) {
            return cause;
        }
    }
    return Cause::Unknown;
}

} // namespace

Finding diagnoseGone(const std::vector<const Event*>& events) {
    if (std::ranges::any_of(
            events, [](const Event* each) { return each->reason == "Scheduled" || !each->container.empty(); })) {
        return diagnoseGoneFromNode(events);
    }
    const Event* last = autoscalersLastWord(events);
    if (last && last->reason == "FailedScaleUp") {
        return {evidence::OnlyEvents{Cause::CloudCapacity, {}, last->message}, Outlook::Blocked};
    }
    if (last && promisesNode(*last)) {
        return waitingFor(evidence::OnlyEvents{Cause::ScalingUp, {}, last->message});
    }
    std::vector<const Event*> refusals = events;
    std::erase_if(refusals, [](const Event* each) { return each->message.starts_with("skip schedule deleting pod"); });
    std::vector<Reason> reasons = latestReasons({}, refusals);
    const Cause cause = causeIn(reasons);
    std::ranges::stable_partition(reasons, [](const Reason& each) { return !each.isNodeRule(); });
    return {evidence::OnlyEvents{cause, std::move(reasons)},
            cause == Cause::Unknown ? Outlook::Unknown : Outlook::Blocked};
}

} // namespace headroom
