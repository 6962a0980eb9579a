#include "diagnosis/what_if.h"

#include "diagnosis/diagnoser.h"

#include <fmt/format.h>

namespace headroom {
namespace {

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

Diagnosis whatIf(const ClusterModel& model, const Pod& pod, bool isNew) {
    const ClusterSnapshot& snapshot = model.snapshot();
    Diagnosis diagnosis = Diagnoser(model).diagnose(pod, {.needsAdmission = isNew});
    const auto noteMissing = [&](std::string_view kind, const std::string& name, bool isFound) {
        if (isNew && !name.empty() && !isFound) {
            diagnosis.gaps.push_back(fmt::format("{} {} is not seen, so what it adds is left out. If it does not "
                                                 "exist, the API server will refuse the pod.",
                                                 kind, name));
        }
    };
    noteMissing("PriorityClass", pod.priorityClass, findRecord(snapshot.priorityClasses, pod.priorityClass) != nullptr);
    noteMissing("RuntimeClass", pod.runtimeClass, findRecord(snapshot.runtimeClasses, pod.runtimeClass) != nullptr);
    for (const auto& quota : snapshot.quotas) {
        if (quota->ns == pod.ns && quota->scoped) {
            diagnosis.gaps.push_back(
                fmt::format("ResourceQuota {} counts only some pods, and is not judged.", quota->path()));
        }
    }
    if (pod.requirements.scheduler != PodRequirements().scheduler) {
        diagnosis.gaps.push_back(fmt::format(
            "It names the scheduler {}, which is taken to follow kube-scheduler's rules.", pod.requirements.scheduler));
    }
    return diagnosis;
}

} // namespace headroom
