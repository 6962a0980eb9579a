#include "diagnosis/pending_pods.h"

#include "diagnosis/cohorts.h"
#include "diagnosis/findings/queues.h"
#include "placement/like_pods.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// What pods must have in common to share a diagnosis.
struct Signature {
    SchedulingKey key;
    Holder::Type holderType = Holder::Type::Pod;
    Strings state;
    bool hasNodeComing = false; ///< Of pods that are alike, an autoscaler may have room for only some.

    auto operator<=>(const Signature&) const = default;
};

bool hasNodeComing(const ClusterModel& model, const Pod& pod) {
    const Event* last = autoscalersLastWord(model.eventsAbout("Pod", pod));
    return last && promisesNode(*last);
}

Signature signatureOf(const ClusterModel& model, const Pod& pod, SchedulingKey key) {
    Signature signature{std::move(key),
                        pod.holder.type,
                        {pod.nodeName, pod.nominatedNode, pod.deleting ? "deleting" : ""},
                        hasNodeComing(model, pod)};
    if (pod.holder.type == Holder::Type::Workload) {
        // The fix names the workload.
        signature.state.push_back(pod.holder.describe());
    }
    if (!pod.nodeName.empty() || !pod.requirements.gates.empty()) {
        // What holds up a placed or gated pod is its own affair.
        signature.state.push_back(pod.name);
    }
    return signature;
}

std::string rowIdOf(const Signature& signature) {
    const PodRequirements& requirements = signature.key.requirements;
    Strings parts = signature.state;
    parts.insert(parts.end(), {signature.key.ns, requirements.requests.describe(), requirements.scheduler,
                               std::to_string(static_cast<int>(signature.holderType)), signature.key.volumes});
    for (const Strings& more : {describeLabels(requirements.nodeSelector), describeLabels(signature.key.labels)}) {
        parts.insert(parts.end(), more.begin(), more.end());
    }
    for (const NodeSelectorTerm& term : requirements.nodeAffinity) {
        parts.push_back(describe(term.labels) + describe(term.fields));
    }
    std::ranges::transform(requirements.tolerations, std::back_inserter(parts), &Toleration::describe);
    return join(parts, "|");
}

std::vector<const Event*> eventsOfAll(const ClusterModel& model, const std::vector<const Pod*>& pods) {
    std::vector<const Event*> events;
    for (const Pod* pod : pods) {
        std::ranges::move(model.eventsAbout("Pod", *pod), std::back_inserter(events));
    }
    std::ranges::stable_sort(events, std::greater(), &Event::last);
    return events;
}

bool haveOneAnswer(const Diagnosis& a, const Diagnosis& b) {
    const auto isSame = [](const GroupVerdict& x, const GroupVerdict& y) {
        return x.fit == y.fit && x.causes == y.causes && x.perNode == y.perNode;
    };
    return static_cast<const Finding&>(a) == b && a.fitsNodes == b.fitsNodes && a.gaps == b.gaps &&
           a.nextObstacle() == b.nextObstacle() && std::ranges::equal(a.groups, b.groups, isSame);
}

/// Users whose volumes are in different zones are packed apart, but share a row where they get the same answer.
void mergeAcrossVolumes(std::vector<Cohort>& cohorts, const std::vector<Signature>& signatures) {
    std::map<Signature, std::vector<Cohort*>> kept;
    for (Cohort& cohort : cohorts) {
        Signature signature = signatures[cohort.origin];
        signature.key.volumes.clear();
        // A fault of a volume names its claim.
        if (checkOf(cohort.diagnosis.cause()) == Check::Volumes) {
            continue;
        }
        std::vector<Cohort*>& others = kept[std::move(signature)];
        const auto same = std::ranges::find_if(
            others, [&](const Cohort* each) { return haveOneAnswer(each->diagnosis, cohort.diagnosis); });
        if (same == others.end()) {
            others.push_back(&cohort);
        } else {
            std::ranges::move(std::exchange(cohort.pods, {}), std::back_inserter((*same)->pods));
        }
    }
    std::erase_if(cohorts, [](const Cohort& each) { return each.pods.empty(); });
}

PendingPods pendingPodsOf(const ClusterModel& model, Cohort cohort, std::string id) {
    std::ranges::stable_sort(cohort.pods, {}, &Pod::created);
    const Pod& oldest = *cohort.pods[0];
    std::set<Holder> holders;
    std::ranges::transform(cohort.pods, std::inserter(holders, holders.end()), &Pod::holder);
    PendingPods pending{.id = std::move(id),
                        .ns = oldest.ns,
                        .pods = cohort.pods,
                        .holders = {holders.begin(), holders.end()},
                        .waited = model.snapshot().ageOf(oldest),
                        .diagnosis = std::move(cohort.diagnosis),
                        .events = eventsOfAll(model, cohort.pods)};
    if (oldest.nodeName.empty()) {
        pending.reasons = latestReasons(oldest, pending.events);
    }
    return pending;
}

PendingPods pendingPodsOf(const Podless& podless, const ClusterSnapshot& snapshot) {
    const Owner& controller = podless.controller;
    return {.id = fmt::format("{}|{}|{}|{}", causeCode(podless.finding.cause()), podless.ns, controller.kind,
                              controller.name),
            .ns = podless.ns,
            .podlessController = controller,
            .holders = {{Holder::Type::Workload, controller.name, controller.kind}},
            .waited = snapshot.now - podless.since,
            .diagnosis = {podless.finding, std::make_shared<const Pod>(), snapshot.isDump ? "" : snapshot.context},
            .events = podless.events};
}

std::vector<PendingPods> diagnosePending(const ClusterModel& model, const ContextOf& contextOf) {
    std::vector<const Pod*> pods;
    for (const auto& pod : model.snapshot().pods) {
        if (pod->phase == Phase::Pending) {
            pods.push_back(pod.get());
        }
    }
    std::ranges::stable_sort(pods, {}, &Pod::created);
    std::vector<SchedulingKey> keys = schedulingKeys(model.index(), pods);
    std::map<Signature, std::vector<const Pod*>> alike;
    for (std::size_t index = 0; index < pods.size(); ++index) {
        alike[signatureOf(model, *pods[index], std::move(keys[index]))].push_back(pods[index]);
    }

    std::vector<Signature> signatures;
    std::vector<Cohort> cohorts;
    for (auto& [signature, members] : alike) {
        cohorts.push_back({std::move(members), signatures.size()});
        signatures.push_back(signature);
    }
    // Those that were promised a node get one first, and then those that have waited longest.
    std::ranges::stable_sort(cohorts, {}, [&](const Cohort& each) {
        return std::pair(!signatures[each.origin].hasNodeComing, each.pods[0]->created);
    });
    cohorts = diagnoseTogether(model, std::move(cohorts), contextOf).all;
    std::ranges::stable_sort(cohorts, {}, &Cohort::origin);
    mergeAcrossVolumes(cohorts, signatures);

    std::vector<PendingPods> rows;
    std::map<std::string, int> uses;
    for (Cohort& cohort : cohorts) {
        const std::string id = rowIdOf(signatures[cohort.origin]);
        rows.push_back(pendingPodsOf(model, std::move(cohort), fmt::format("{}#{}", id, uses[id]++)));
    }
    return rows;
}

} // namespace

std::string PendingPods::title() const {
    if (podlessController) {
        return podlessController->name;
    }
    return pods.size() == 1 ? pods[0]->name : fmt::format("{} and {} more", pods[0]->name, pods.size() - 1);
}

std::string PendingPods::who() const {
    if (holders.size() == 1) {
        return holders[0].describe();
    }
    switch (holders[0].type) {
    case Holder::Type::HubUser: return counted(std::ssize(holders), "hub user");
    case Holder::Type::DaskCluster: return counted(std::ssize(holders), "Dask cluster");
    default: return counted(std::ssize(holders), "pod");
    }
}

std::vector<PendingPods> findPendingPods(const ClusterModel& model) {
    std::vector<PendingPods> rows = diagnosePending(model, [&](const Cohort& cohort) {
        return PodContext{.exists = true,
                          .waited = model.snapshot().ageOf(*cohort.pods[0]),
                          .events = eventsOfAll(model, cohort.pods)};
    });
    for (const auto find : {findRefusedControllers, findQueuedJobs}) {
        for (const Podless& podless : find(model)) {
            rows.push_back(pendingPodsOf(podless, model.snapshot()));
        }
    }
    std::ranges::stable_sort(rows, {}, [](const PendingPods& each) {
        return std::tuple(each.isPlaceholder(), each.diagnosis.outlook, -each.waited);
    });
    return rows;
}

std::vector<PendingPods> findPendingPodsAfresh(const ClusterModel& model) {
    return diagnosePending(model, [](const Cohort&) { return PodContext{.exists = true}; });
}

} // namespace headroom
