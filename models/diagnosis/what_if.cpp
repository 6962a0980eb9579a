#include "diagnosis/what_if.h"

#include "diagnosis/cohorts.h"
#include "diagnosis/diagnoser.h"
#include "diagnosis/findings/quota.h"

namespace headroom {
namespace {

// The most pods that Kubernetes supports.
constexpr std::int64_t mostPods = 150'000;

void applyLimitRanges(Pod& pod, const ClusterSnapshot& snapshot) {
    for (const auto& range : snapshot.limitRanges) {
        if (range->ns != pod.ns) {
            continue;
        }
        for (Container& container : pod.containers) {
            container.requests.fillFrom(container.limits);
            container.requests.fillFrom(range->defaultRequests);
            container.limits.fillFrom(range->defaultLimits);
        }
    }
}

void applyPriority(Pod& pod, const ClusterSnapshot& snapshot) {
    for (const auto& each : snapshot.priorityClasses) {
        if (pod.priorityClass.empty() ? each->globalDefault : each->name == pod.priorityClass) {
            pod.requirements.priority = each->value;
            pod.requirements.preempts = each->preempts;
            pod.holder = holderOf(pod); // A low priority can make it a placeholder.
        }
    }
}

/// Where real pods show whether the cluster adds these tolerations, they decide.
bool addsResourceTolerations(const ClusterSnapshot& snapshot) {
    return std::ranges::all_of(snapshot.pods, [](const auto& pod) {
        return pod->uid.empty() || std::ranges::all_of(pod->requirements.requests, [&](const auto& each) {
                   return !resource::isAccelerator(each.first) ||
                          tolerated({each.first, "", Effect::NoSchedule}, pod->requirements.tolerations) ||
                          std::ranges::find(pod->requirements.tolerations, each.first, &Toleration::key) !=
                              pod->requirements.tolerations.end();
               });
    });
}

/// A StatefulSet's first pod may have its claims already, but the others get new ones.
Pod withNewClaims(Pod pod) {
    for (std::string& claim : pod.requirements.claims) {
        if (auto made = pod.claimTemplates.extract(claim)) {
            claim = made.key() = claim.substr(0, claim.rfind('-')) + "-N";
            pod.claimTemplates.insert(std::move(made));
        }
    }
    return pod;
}

Diagnosis diagnoseReplicas(const ClusterModel& model, const Pod& pod, std::int64_t wanted, bool isNew) {

    const std::int64_t admitted = isNew ? replicasAdmitted(model.snapshot(), pod, wanted) : wanted;
    const std::vector copies(std::clamp<std::int64_t>(admitted, 1, mostPods), &pod);
    const Cohorts cohorts =
        diagnoseTogether(model, {{copies}}, [&](const Cohort&) { return PodContext{.needsAdmission = isNew}; });

    ReplicaCount count{.wanted = wanted, .newNodes = std::ssize(cohorts.newNodes)};
    const Cohort* last = &cohorts.all.back();
    for (const Cohort& cohort : cohorts.all) {
        const bool isSeated = cohort.seat == Cohort::Seat::ExistingNode || cohort.seat == Cohort::Seat::NewNode;
        if (isSeated) {
            count.onExisting += cohort.onExisting;
            count.onNew += std::ssize(cohort.pods) - cohort.onExisting;
            count.certainty = cohort.diagnosis.outlook == Outlook::Waiting ? count.certainty : Fit::Unknown;
        } else if (cohort.seat == Cohort::Seat::PastALimit) {
            last = &cohort;
        }
    }
    Diagnosis diagnosis = last->diagnosis;
    if (auto* full = std::get_if<evidence::AtMaxSize>(&diagnosis.evidence); full && admitted > mostPods) {
        full->backlog = {full->backlog.pods + admitted - mostPods, std::nullopt};
    }
    if (count.seated() == admitted && admitted < wanted) {
        diagnosis = Diagnoser(model).diagnose(pod, {.needsAdmission = true, .replicas = wanted});
    } else if (count.seated() < wanted && diagnosis.outlook >= Outlook::Unknown) {
        // The next may fit, but nothing shows that all do.
        count.certainty = Fit::No;
        diagnosis.outlook = Outlook::Unknown;
    }
    diagnosis.fitsNodes = cohorts.all[0].diagnosis.fitsNodes;
    diagnosis.replicas = count;
    return diagnosis;
}

} // namespace

Pod admit(Pod pod, const ClusterSnapshot& snapshot) {
    applyLimitRanges(pod, snapshot);
    applyPriority(pod, snapshot);
    PodRequirements& requirements = pod.requirements;
    if (const RuntimeClass* runtime = findRecord(snapshot.runtimeClasses, pod.runtimeClass)) {
        pod.overhead = runtime->overhead;
        requirements.nodeSelector.insert(runtime->nodeSelector.begin(), runtime->nodeSelector.end());
        requirements.tolerations.insert(requirements.tolerations.end(), runtime->tolerations.begin(),
                                        runtime->tolerations.end());
    }
    requirements.requests = effectiveRequests(pod);
    return tolerateResources(std::move(pod), snapshot);
}

Pod tolerateResources(Pod pod, const ClusterSnapshot& snapshot) {
    for (const auto& [name, amount] : pod.requirements.requests) {
        if (resource::isExtended(name) && addsResourceTolerations(snapshot)) {
            appendUnique(pod.requirements.tolerations, {name, std::nullopt, Effect::NoSchedule});
        }
    }
    return pod;
}

Diagnosis whatIf(const ClusterModel& model, const Pod& pod, std::int64_t replicas, bool isNew) {
    const ClusterSnapshot& snapshot = model.snapshot();
    Diagnosis diagnosis = replicas > 1 ? diagnoseReplicas(model, withNewClaims(pod), replicas, isNew)
                                       : Diagnoser(model).diagnose(pod, {.needsAdmission = isNew});
    const auto noteMissing = [&](Kind kind, const std::string& name, bool isFound) {
        if (isNew && !name.empty() && !isFound) {
            diagnosis.gaps.emplace_back(gap::MissingClass{{kind, "", name}});
        }
    };
    noteMissing(Kind::PriorityClass, pod.priorityClass,
                findRecord(snapshot.priorityClasses, pod.priorityClass) != nullptr);
    noteMissing(Kind::RuntimeClass, pod.runtimeClass, findRecord(snapshot.runtimeClasses, pod.runtimeClass) != nullptr);
    for (const auto& quota : snapshot.quotas) {
        if (quota->ns == pod.ns && quota->scoped) {
            diagnosis.gaps.emplace_back(gap::ScopedQuota{ObjectRef::to(Kind::Quota, *quota)});
        }
    }
    if (pod.requirements.scheduler != PodRequirements().scheduler) {
        diagnosis.gaps.emplace_back(gap::OtherScheduler{pod.requirements.scheduler});
    }
    return diagnosis;
}

} // namespace headroom
