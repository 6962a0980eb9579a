#include "diagnosis/findings/admission.h"

#include "diagnosis/findings/quota.h"

namespace headroom {
namespace {

// A controller's retries slow to one in about 17 minutes.
constexpr std::chrono::minutes longestRetry{30};

bool isAttempt(const Event* event) {
    return includes(std::array{"FailedCreate", "SuccessfulCreate", "SuccessfulDelete"}, event->reason);
}

bool stands(const Event& attempt, const ClusterSnapshot& snapshot) {
    return attempt.reason == "FailedCreate" && snapshot.now - attempt.last < longestRetry;
}

/// A ReplicaSet is named after its Deployment.
const Workload* deploymentOf(const Owner& controller, const std::string& ns, const ClusterSnapshot& snapshot) {
    return controller.kind == "ReplicaSet"
               ? findRecord(snapshot.deployments, controller.name.substr(0, controller.name.rfind('-')), ns)
               : nullptr;
}

const Condition* replicaFailureOf(const Workload& deployment) {
    const Condition* failure = deployment.condition("ReplicaFailure");
    return failure && failure->holds == true && failure->reason == "FailedCreate" && deployment.replicas > 0 ? failure
                                                                                                             : nullptr;
}

std::optional<ObjectRef> limitRangeIn(std::string_view message, const std::string& ns,
                                      const ClusterSnapshot& snapshot) {
    const std::string_view name = before(after(message, "imum "), " usage per ");
    const auto bound = Quantity::parse(before(before(after(after(message, " usage per "), " is "), ","), ". "));
    std::optional<ObjectRef> found;
    for (const auto& range : snapshot.limitRanges) {
        if (range->ns == ns && bound && (!found || range->max[name] == bound || range->min[name] == bound)) {
            found = ObjectRef::to(Kind::LimitRange, *range);
        }
    }
    return found;
}

std::optional<Podless> refusalOf(const Owner& controller, const std::string& ns, const std::string& message, Time since,
                                 const ClusterSnapshot& snapshot) {
    if (contains(message, "exceeded quota: ") || contains(message, "failed quota: ")) {
        const auto finding = diagnoseQuotaRefusal(snapshot, ns, controller, message);
        return finding ? std::optional(Podless{controller, ns, since, *finding}) : std::nullopt;
    }
    // It is the Deployment that somebody must change.
    const Workload* deployment = deploymentOf(controller, ns, snapshot);
    const Owner owner = deployment ? Owner{"Deployment", deployment->name} : controller;
    const evidence::NotAdmitted refused{
        owner, ns, std::string(contains(message, "is forbidden: ") ? after(message, "is forbidden: ") : message),
        knownError(KnownError::Step::Create, message), limitRangeIn(message, ns, snapshot)};
    return Podless{owner, ns, since, {refused, Outlook::Blocked, Weight::None}};
}

std::optional<Finding> diagnoseLimitRange(const LimitRange& range, const Container& container) {
    const auto outside = [&](const std::string& name, Quantity amount, Quantity bound) {
        return Finding{
            evidence::OutsideLimitRange{ObjectRef::to(Kind::LimitRange, range), container.name, name, amount, bound},
            Outlook::Blocked, Weight::None};
    };
    for (const auto& [name, most] : range.max) {
        if (const Quantity amount = std::max(container.requests[name], container.limits[name]); amount > most) {
            return outside(name, amount, most);
        }
    }
    for (const auto& [name, least] : range.min) {
        if (container.requests[name] < least) {
            return outside(name, container.requests[name], least);
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Podless> findRefusedControllers(const ClusterModel& model) {
    const ClusterSnapshot& snapshot = model.snapshot();
    std::map<std::pair<std::string, Owner>, const Event*> lastAttempts;
    for (const auto& event : snapshot.events) {
        if (isAttempt(event.get())) {
            const Event*& last = lastAttempts[{event->subjectNamespace, event->subject}];
            last = !last || std::pair(event->last, event->warning) > std::pair(last->last, last->warning) ? event.get()
                                                                                                          : last;
        }
    }
    std::vector<Podless> refused;
    std::set<const Workload*> covered;
    for (const auto& [subject, event] : lastAttempts) {
        const Workload* deployment = deploymentOf(event->subject, event->subjectNamespace, snapshot);
        // A Deployment that has been mended since has left this ReplicaSet behind.
        const bool isLeftBehind = deployment && !deployment->conditions.empty() && !replicaFailureOf(*deployment);
        if (!stands(*event, snapshot) || isLeftBehind || (deployment && !covered.insert(deployment).second)) {
            continue;
        }
        const Time since = std::min(event->created.value_or(event->last), event->last);
        if (auto refusal = refusalOf(event->subject, event->subjectNamespace, event->message, since, snapshot)) {
            refusal->events = {event};
            refused.push_back(std::move(*refusal));
        }
    }
    // A Deployment's condition outlasts the events.
    for (const auto& deployment : snapshot.deployments) {
        const Condition* failure = covered.contains(deployment.get()) ? nullptr : replicaFailureOf(*deployment);
        if (auto refusal = failure ? refusalOf({"Deployment", deployment->name}, deployment->ns, failure->message,
                                               failure->since.value_or(snapshot.now), snapshot)
                                   : std::nullopt) {
            refused.push_back(std::move(*refusal));
        }
    }
    return refused;
}

const Event* standingRefusal(const ClusterModel& model, const Workload& daemonSet) {
    const std::vector<const Event*> events = model.eventsAbout("DaemonSet", daemonSet);
    const auto last = std::ranges::find_if(events, isAttempt);
    return last != events.end() && stands(**last, model.snapshot()) ? *last : nullptr;
}

std::optional<Finding> diagnoseAdmission(const PodQuery& query) {
    for (const auto& range : query.snapshot.limitRanges) {
        for (const Container& container : query.pod.containers) {
            if (auto finding = range->ns == query.pod.ns ? diagnoseLimitRange(*range, container) : std::nullopt) {
                return finding;
            }
        }
    }
    return diagnoseQuota(query);
}

} // namespace headroom
