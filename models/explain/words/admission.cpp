#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string refusedSubject(const std::optional<Owner>& controller, const Voice& voice) {
    return controller ? fmt::format("{} {} cannot create {}", controller->kind, controller->name, voice.thePod)
                      : voice.thePod + " would be refused";
}

/// Why it waits, as a clause, and what to do.
std::pair<std::string, FixText> holdUpOf(const evidence::Queued& seen) {
    using State = evidence::Queued::State;
    const std::string local = fmt::format("LocalQueue {}/{}", seen.workload.ns, seen.localQueue);
    const std::string queue =
        seen.clusterQueue.empty() ? "the ClusterQueue of " + local : "ClusterQueue " + seen.clusterQueue;
    const std::string check = "AdmissionCheck " + seen.check;
    switch (seen.state) {
    case State::NoQueueNamed:
        return {"it names no LocalQueue",
                {"the label kueue.x-k8s.io/queue-name",
                 fmt::format("Set the label kueue.x-k8s.io/queue-name, or create a LocalQueue named default in "
                             "namespace {}. If Kueue "
                             "should not manage that namespace, leave it out of managedJobsNamespaceSelector.",
                             seen.workload.ns)}};
    case State::LocalQueueMissing:
        return {local + " does not exist",
                {local, fmt::format("Create {}, or correct the label kueue.x-k8s.io/queue-name.", local)}};
    case State::ClusterQueueMissing:
        return {
            fmt::format("the ClusterQueue {}of {} does not exist",
                        seen.clusterQueue.empty() ? "" : seen.clusterQueue + " ", local),
            {local, fmt::format("Create that ClusterQueue, or replace {} with a LocalQueue whose ClusterQueue exists.",
                                local)}};
    case State::QueueInactive:
        return {queue + " is inactive",
                {queue, fmt::format("If {} is stopped, set its stopPolicy to None. Otherwise create the ResourceFlavor "
                                    "or AdmissionCheck that it lacks.",
                                    queue)}};
    case State::NamespaceRefused:
        return {fmt::format("{} does not serve namespace {}", queue, seen.workload.ns),
                {queue, "Widen the ClusterQueue's namespaceSelector. An empty one, {}, matches every namespace; a "
                        "missing one matches none."}};
    case State::Deactivated:
        return {"it is deactivated",
                {seen.workload.describe(),
                 "Fix what caused the deactivation, then set spec.active to true on the Workload."}};
    case State::OverMaximum:
        return {fmt::format("it asks for more than {} can ever give", queue),
                {queue,
                 fmt::format("Request less, or give {} a nominalQuota that covers every requested resource.", queue)}};
    case State::NoFlavor:
        return {fmt::format("no flavor of {} suits its selector and tolerations", queue),
                {queue, fmt::format("Pick a flavor of {}, then match its nodeLabels and tolerate its nodeTaints; or "
                                    "add a flavor that suits the workload.",
                                    queue)}};
    case State::NoTopology:
        return {"no topology domain has room for its pods",
                {queue, "Free or add nodes in one domain, or ask for a wider topology level."}};
    case State::AwaitingQuota:
        return {fmt::format("the quota of {} is in use", queue),
                {"", fmt::format("Wait for other workloads to finish, or raise the quota of {}.", queue)}};
    case State::AwaitingCheck:
        return {fmt::format("it has its quota, and waits for {}", check), {"", "Wait for that check."}};
    case State::CheckRejected:
        return {check + " rejected it",
                {check, "Fix what the check objects to, then set spec.active to true on the Workload."}};
    case State::Admitted:
        return {"it is admitted, and the gate is not yet lifted",
                {"Kueue's controller", "If the gate stays, check that Kueue's controller runs."}};
    case State::InLine: break;
    }
    return {fmt::format("it waits its turn in {}", queue),
            {"", "Wait for those ahead of it. If there are none, check that Kueue's controller runs."}};
}

} // namespace

Words wordsFor(const evidence::OverQuota& seen, const Voice& voice) {
    Strings excesses;
    for (const auto& [key, wanted, used, hard] : seen.excesses) {
        excesses.push_back(fmt::format("{} more {} with {} of {} used", resource::spoken(key, wanted), key,
                                       resource::spoken(key, used), resource::spoken(key, hard)));
    }
    const auto& [quota, hard] = std::get<fix::SetQuota>(voice.fix);
    const std::string summary = fmt::format("{} because of {}: it needs {}.", refusedSubject(seen.controller, voice),
                                            quota.describe(), listed(excesses));
    if (quota.name == "gke-resource-quotas") {
        return {summary,
                {quota.describe(),
                 "GKE keeps this quota, and undoes changes to it. If fewer pods exist than it counts, delete it, so "
                 "that GKE makes it again.",
                 voice.kubectl({"-n", quota.ns, "get", "pods,resourcequotas"})}};
    }
    return {summary,
            {quota.describe(),
             fmt::format("Raise {} to {}, or stop other pods in namespace {}.", quota.describe(),
                         hard.spoken(": ", resource::Rounding::Up), quota.ns),
             voice.kubectl({"-n", quota.ns, "patch", "resourcequota", quota.name, "--type=merge", "-p",
                            specPatch("hard", hard)})}};
}

Words wordsFor(const evidence::QuotaNeedsRequests& seen, const Voice& voice) {
    return {fmt::format("{} because ResourceQuota {} requires every container to set {}.",
                        refusedSubject(seen.controller, voice), seen.quota, seen.keys),
            {"the pod template",
             fmt::format("Set {} on every container, or give the namespace a LimitRange with defaults.", seen.keys)}};
}

Words wordsFor(const evidence::NotAdmitted& seen, const Voice& voice) {
    const std::string controller = describe(seen.controller);
    FixText advice = adviceFor(
        seen.known,
        {controller,
         fmt::format("Change the pod template of {} to meet that rule, or ask the rule's owner for an exception.",
                     controller),
         voice.kubectl({"-n", seen.ns, "describe", lowered(seen.controller.kind), seen.controller.name})});
    if (seen.limitRange) {
        advice.where = seen.limitRange->describe();
    }
    return {fmt::format("{} cannot create {}{}. The API server says: {}.", controller, voice.thePod,
                        seen.limitRange ? " because of " + advice.where : "", excerpt(seen.message)),
            advice};
}

Words wordsFor(const evidence::OutsideLimitRange& seen, const Voice& voice) {
    const std::string range = seen.limitRange.describe();
    const std::string bound = resource::spoken(
        seen.resource, seen.bound, seen.amount > seen.bound ? resource::Rounding::Down : resource::Rounding::Up);
    const std::string_view side = seen.amount > seen.bound ? "at most" : "at least";
    return {fmt::format("{} would be refused: container {} asks for {}, and {} allows {} {}.", voice.thePod,
                        seen.container, describeAmount(seen.resource, seen.amount), range, side,
                        describeLimit(seen.resource, seen.bound, seen.amount)),
            {range, fmt::format("Ask for {} {} in {}, or change {}.", side, bound, voice.spec(), range)}};
}

Words wordsFor(const evidence::Gated& seen, const Voice& voice) {
    return {
        fmt::format("{} has the scheduling gate {}, so the scheduler does not look at it.", voice.thePod,
                    listed(seen.gates)),
        {"the controller that owns " + seen.gates[0],
         fmt::format("Find out why the controller that set {} has not lifted it; Kueue, for example, holds pods until "
                     "their queue admits them.",
                     seen.gates[0]),
         voice.kubectl({"-n", voice.pod.ns, "get", "pod", voice.pod.name, "-o", "jsonpath={.spec.schedulingGates}"})}};
}

Words wordsFor(const evidence::Queued& seen, const Voice& voice) {
    auto [why, advice] = holdUpOf(seen);
    advice.snippet =
        voice.kubectl({"-n", seen.workload.ns, "describe", "workloads.kueue.x-k8s.io", seen.workload.name});
    return {
        fmt::format("Kueue holds {} as Workload {}: {}.{}", seen.job ? describe(*seen.job) : voice.thePod,
                    seen.workload.name, why,
                    seen.message.empty() || seen.localQueue.empty() ? "" : " It says: " + excerpt(seen.message) + "."),
        advice};
}

} // namespace headroom
