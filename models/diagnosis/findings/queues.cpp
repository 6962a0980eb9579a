#include "diagnosis/findings/queues.h"

namespace headroom {
namespace {

using QueueState = evidence::Queued::State;

/// Kueue's reasons are too coarse, so its message decides. A pod set may take any flavor, and every set needs one.
QueueState stateOfPodSet(std::string_view message) {
    constexpr auto phrases = std::to_array<std::pair<std::string_view, QueueState>>({
        {"insufficient unused quota", QueueState::AwaitingQuota},
        {"quota in cohort", QueueState::AwaitingQuota},
        {"borrowing limit for", QueueState::AwaitingQuota},
        {"Pending the preemption", QueueState::AwaitingQuota},
        {"allow to fit", QueueState::NoTopology},
        {"allows to fit", QueueState::NoTopology},
        {"insufficient quota for", QueueState::OverMaximum},
        {"unavailable in ClusterQueue", QueueState::OverMaximum},
        {"match node affinity", QueueState::NoFlavor},
        {"untolerated taint", QueueState::NoFlavor},
        {"namespace doesn't match", QueueState::NamespaceRefused},
        {"is inactive", QueueState::QueueInactive},
        {"is deactivated", QueueState::Deactivated},
    });
    if (contains(message, "Queue ") && message.ends_with("doesn't exist")) {
        return message.starts_with("LocalQueue") ? QueueState::LocalQueueMissing : QueueState::ClusterQueueMissing;
    }
    const auto* found = std::ranges::find_if(phrases, [&](const auto& each) { return contains(message, each.first); });
    return found == phrases.end() ? QueueState::InLine : found->second;
}

Outlook outlookOf(QueueState state) {
    switch (state) {
    case QueueState::OverMaximum:
    case QueueState::NoFlavor: return Outlook::Never;
    case QueueState::AwaitingQuota:
    case QueueState::AwaitingCheck:
    case QueueState::InLine:
    case QueueState::Admitted: return Outlook::Waiting;
    default: return Outlook::Blocked;
    }
}

bool holds(const Object& object, std::string_view type) {
    return object.condition(type) && !object.unmet(type);
}

void followQueues(evidence::Queued& queued, const ClusterSnapshot& snapshot) {
    const LocalQueue* local = findRecord(snapshot.localQueues, queued.localQueue, queued.workload.ns);
    const Object* cluster = local ? findRecord(snapshot.clusterQueues, local->clusterQueue) : nullptr;
    queued.clusterQueue = local ? local->clusterQueue : "";
    if (queued.localQueue.empty()) {
        queued.state = QueueState::NoQueueNamed;
    } else if (!local && snapshot.provesAbsence(Kind::LocalQueue, queued.workload.ns)) {
        queued.state = QueueState::LocalQueueMissing;
    } else if (local && !cluster && snapshot.provesAbsence(Kind::ClusterQueue)) {
        queued.state = QueueState::ClusterQueueMissing;
    } else if (const Object* queue = cluster && cluster->unmet("Active") ? cluster : local;
               queue && queue->unmet("Active")) {
        queued.state = QueueState::QueueInactive;
        queued.message = queue->unmet("Active")->message;
    }
}

Finding diagnoseWorkload(const QueuedWorkload& workload, const std::optional<Owner>& job,
                         const ClusterSnapshot& snapshot) {
    evidence::Queued queued{ObjectRef::to(Kind::QueuedWorkload, workload), job, workload.queue};
    if (const Condition* reservation = workload.unmet("QuotaReserved")) {
        queued.message = reservation->message;
        for (const std::string& set : split(reservation->message, "; ")) {
            queued.state = std::min(queued.state, stateOfPodSet(set));
        }
    }
    followQueues(queued, snapshot);
    if (!workload.active) {
        queued.state = QueueState::Deactivated;
        queued.message = holds(workload, "Evicted") ? workload.condition("Evicted")->message : "";
    } else if (holds(workload, "Admitted")) {
        queued.state = QueueState::Admitted;
    }
    if (!workload.openChecks.empty() && queued.state != QueueState::Admitted) {
        const AdmissionCheck& check = *std::ranges::max_element(workload.openChecks, {}, &AdmissionCheck::isRejected);
        if (check.isRejected || holds(workload, "QuotaReserved")) {
            queued.state = check.isRejected ? QueueState::CheckRejected : QueueState::AwaitingCheck;
            queued.check = check.name;
            queued.message = check.message;
        }
    }
    Outlook outlook = outlookOf(queued.state);
    // Kueue answers within seconds, so a long silence shows nothing of a place in line.
    const Condition* admitted = workload.condition("Admitted");
    const Time since = (admitted ? admitted->since : workload.created).value_or(snapshot.now);
    const Condition* refusal = workload.unmet("QuotaReserved");
    const bool isUnexplained = queued.state == QueueState::InLine && refusal && refusal->reason == "Inadmissible";
    const bool isSilent = (queued.state == QueueState::Admitted || workload.conditions.empty()) &&
                          outlook == Outlook::Waiting && snapshot.now - since > std::chrono::minutes(2);
    if (isUnexplained || isSilent) {
        outlook = Outlook::Unknown;
    }
    return {queued, outlook, Weight::None, job ? Fix(fix::Investigate()) : fix::Restore{fix::Restore::Part::Gates}};
}

} // namespace

std::optional<Finding> diagnoseQueued(const PodQuery& query) {
    const Pod& pod = query.pod;
    if (std::ranges::none_of(pod.requirements.gates,
                             [](const std::string& gate) { return gate.starts_with("kueue."); })) {
        return std::nullopt;
    }
    for (const auto& workload : query.snapshot.queuedWorkloads) {
        const bool isOwn = includes(workload->owners, Owner{"Pod", pod.name}) ||
                           includes(workload->owners, pod.controller) ||
                           workload->name == labelValue(pod.labels, "kueue.x-k8s.io/pod-group-name");
        if (workload->ns == pod.ns && isOwn) {
            return diagnoseWorkload(*workload, std::nullopt, query.snapshot);
        }
    }
    return std::nullopt;
}

std::vector<Podless> findQueuedJobs(const ClusterModel& model) {
    const ClusterSnapshot& snapshot = model.snapshot();
    std::vector<Podless> jobs;
    for (const auto& workload : snapshot.queuedWorkloads) {
        const std::vector<Owner>& owners = workload->owners;
        if (!owners.empty() && owners[0].kind != "Pod" && !holds(*workload, "Admitted") && !workload->deleting) {
            jobs.push_back({owners[0], workload->ns, workload->created.value_or(snapshot.now),
                            diagnoseWorkload(*workload, owners[0], snapshot),
                            model.eventsAbout("Workload", *workload)});
        }
    }
    return jobs;
}

} // namespace headroom
