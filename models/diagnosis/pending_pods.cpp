#include "diagnosis/pending_pods.h"

#include "core/parallel.h"
#include "diagnosis/diagnoser.h"
#include "diagnosis/findings/quota.h"

#include <fmt/format.h>

#include <thread>

namespace headroom {
namespace {

constexpr std::size_t verdictsWorthAThread = 50'000;
constexpr std::size_t mostThreads = 4;

struct Signature {
    std::string ns;
    PodRequirements requirements;
    Labels labels; ///< Only those that some affinity or spread rule looks at.
    Holder::Type holderType = Holder::Type::Pod;
    Strings state;
    bool hasNodeComing = false; ///< Of pods that are alike, an autoscaler may have room for only some.

    auto operator<=>(const Signature&) const = default;
};

void addKeys(std::set<std::string>& keys, const LabelSelector& selector) {
    for (const Requirement& requirement : selector.value_or(Requirements())) {
        keys.insert(requirement.key);
    }
}

Signature signatureOf(const Pod& pod, std::set<std::string> keys) {
    const Holder& holder = pod.holder;
    Signature signature{
        pod.ns, pod.requirements, {}, holder.type, {pod.nodeName, pod.nominatedNode, pod.deleting ? "deleting" : ""}};
    std::ranges::for_each(pod.requirements.affinity, [&](const auto& term) { addKeys(keys, term.pods); });
    std::ranges::for_each(pod.requirements.antiAffinity, [&](const auto& term) { addKeys(keys, term.pods); });
    std::ranges::for_each(pod.requirements.spread, [&](const auto& constraint) { addKeys(keys, constraint.pods); });
    std::ranges::copy_if(pod.labels, std::inserter(signature.labels, signature.labels.end()),
                         [&](const auto& each) { return keys.contains(each.first); });
    if (holder.type == Holder::Type::Workload) {
        // The fix names the workload.
        signature.state.push_back(holder.describe());
    }
    if (!pod.nodeName.empty() || !pod.requirements.gates.empty()) {
        // What holds up a placed or gated pod is its own affair.
        signature.state.push_back(pod.name);
    }
    return signature;
}

bool hasNodeComing(const ClusterModel& model, const Pod& pod) {
    const std::vector<const Event*> events = model.eventsAbout("Pod", pod);
    const auto last =
        std::ranges::find_if(events, [](const Event* each) { return speakerOf(*each) > Speaker::Scheduler; });
    return last != events.end() && ((*last)->reason == "TriggeredScaleUp" || (*last)->reason == "Nominated");
}

std::string idOf(const Signature& signature) {
    const PodRequirements& requirements = signature.requirements;
    Strings parts = signature.state;
    parts.insert(parts.end(), {signature.ns, requirements.requests.describe(), requirements.scheduler,
                               std::to_string(static_cast<int>(signature.holderType))});
    for (const Strings& more :
         {describeLabels(requirements.nodeSelector), describeLabels(signature.labels), requirements.claims}) {
        parts.insert(parts.end(), more.begin(), more.end());
    }
    for (const NodeSelectorTerm& term : requirements.nodeAffinity) {
        parts.push_back(describe(term.labels) + describe(term.fields));
    }
    std::ranges::transform(requirements.tolerations, std::back_inserter(parts), &Toleration::describe);
    return join(parts, "|");
}

/// Pending pods with one signature.
struct Case {
    std::string id;
    std::vector<const Pod*> pods;
    std::int64_t ahead = 0;
};

PendingPods diagnose(Diagnoser& diagnoser, const ClusterModel& model, Case given) {
    std::vector<const Pod*>& pods = given.pods;
    std::ranges::stable_sort(pods, {}, &Pod::created);
    const Pod& oldest = *pods[0];
    PendingPods pending{.id = std::move(given.id), .ns = oldest.ns, .waited = model.snapshot().ageOf(oldest)};
    std::set<Holder> holders;
    for (const Pod* pod : pods) {
        holders.insert(pod->holder);
        std::ranges::move(model.eventsAbout("Pod", *pod), std::back_inserter(pending.events));
    }
    std::ranges::stable_sort(pending.events, std::greater(), &Event::last);
    pending.holders.assign(holders.begin(), holders.end());
    pending.diagnosis = diagnoser.diagnose(
        oldest, {.exists = true, .events = pending.events, .copies = std::ssize(pods), .ahead = given.ahead});
    if (oldest.nodeName.empty()) {
        pending.reasons = latestReasons(oldest, pending.events);
    }
    pending.pods = std::move(pods);
    return pending;
}

std::vector<PendingPods> diagnoseAll(const ClusterModel& model, const std::vector<Case>& cases) {
    std::vector<PendingPods> pendingPods(cases.size());
    const std::size_t worthwhile = cases.size() * model.index().nodeInfos().size() / verdictsWorthAThread;
    const auto threads = std::min<std::size_t>({worthwhile, std::thread::hardware_concurrency(), mostThreads});
    shareOut(cases.size(), threads, [&](Turns& turns) {
        Diagnoser diagnoser(model);
        while (const auto turn = turns.take()) {
            pendingPods[*turn] = diagnose(diagnoser, model, cases[*turn]);
        }
    });
    return pendingPods;
}

PendingPods pendingPodsOf(const QuotaRefusal& refusal, Time now) {
    const Event& event = *refusal.event;
    const Finding& finding = refusal.finding;
    return {.id = fmt::format("quota|{}|{}|{}", event.subjectNamespace, event.subject.kind, event.subject.name),
            .ns = event.subjectNamespace,
            .refusedController = event.subject,
            .holders = {{Holder::Type::Workload, event.subject.name, event.subject.kind}},
            .waited = now - std::min(event.created.value_or(event.last), event.last),
            .diagnosis = {finding.cause, finding.outlook, finding.summary, finding.fix},
            .events = {&event}};
}

} // namespace

std::string PendingPods::title() const {
    if (refusedController) {
        return refusedController->name;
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
    std::set<std::string> repelledKeys;
    for (const Repellers& repellers : model.index().repellers()) {
        addKeys(repelledKeys, repellers.term->pods);
    }
    std::map<Signature, std::vector<const Pod*>> alike;
    for (const auto& pod : model.snapshot().pods) {
        if (pod->phase == Phase::Pending) {
            Signature signature = signatureOf(*pod, repelledKeys);
            signature.hasNodeComing = hasNodeComing(model, *pod);
            alike[std::move(signature)].push_back(pod.get());
        }
    }

    std::vector<Case> cases;
    std::map<std::string, int> uses;
    for (const auto& [signature, pods] : alike) {
        Signature promised = signature;
        promised.hasNodeComing = true;
        const auto ahead = signature.hasNodeComing || !alike.contains(promised) ? 0 : std::ssize(alike.at(promised));
        const std::string id = idOf(signature);
        cases.push_back({fmt::format("{}#{}", id, uses[id]++), pods, ahead});
    }
    std::vector<PendingPods> pendingPods = diagnoseAll(model, cases);
    for (const QuotaRefusal& refusal : findQuotaRefusals(model)) {
        pendingPods.push_back(pendingPodsOf(refusal, model.snapshot().now));
    }
    std::ranges::stable_sort(pendingPods, {}, [](const PendingPods& each) {
        return std::tuple(each.isPlaceholder(), each.diagnosis.outlook, -each.waited);
    });
    return pendingPods;
}

} // namespace headroom
