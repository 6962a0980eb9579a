#include "diagnosis/findings/lifecycle.h"

#include "diagnosis/findings/growth.h"
#include "diagnosis/findings/queues.h"

#include <array>

namespace headroom {
namespace {

constexpr std::chrono::minutes schedulerPatience{1};

Finding stuckOn(Evidence evidence, Fix fix = fix::Investigate()) {
    return {std::move(evidence), Outlook::Blocked, Weight::None, std::move(fix)};
}

} // namespace

std::optional<Finding> diagnoseUnconsidered(const PodQuery& query, bool fitsANode) {
    using Part = fix::Restore::Part;
    const Pod& pod = query.pod;
    if (pod.deleting) {
        return waitingFor(evidence::BeingDeleted());
    }
    if (!pod.requirements.gates.empty()) {
        return diagnoseQueued(query).value_or(
            stuckOn(evidence::Gated{pod.requirements.gates}, fix::Restore{Part::Gates}));
    }
    const std::string& scheduler = pod.requirements.scheduler;
    const bool isDefault = scheduler == PodRequirements().scheduler;
    const bool wasLookedAt =
        pod.condition("PodScheduled") || std::ranges::any_of(query.context.events, [](const Event* each) {
            return speakerOf(*each) == Speaker::Scheduler;
        });
    // A dump's time is that of its newest object, so the pod may be far older than it seems.
    if (!wasLookedAt && !isDefault && query.context.exists && query.snapshot.isDump &&
        pod.created == query.snapshot.now) {
        return Finding{evidence::SchedulerMissing{scheduler}, Outlook::Unknown, Weight::None};
    }
    if (wasLookedAt || query.context.waited < schedulerPatience || (isDefault && !fitsANode)) {
        return std::nullopt;
    }
    return stuckOn(evidence::SchedulerMissing{scheduler, query.context.waited});
}

Finding diagnoseUnplaced(const PodQuery& query, const Strings& fitsNodes) {
    const Condition* refusal = query.pod.unmet("PodScheduled");
    const bool nodeIsNew = std::ranges::any_of(fitsNodes, [&](const std::string& name) {
        const Node* node = findRecord(query.snapshot.nodes, name);
        return node->created && query.snapshot.ageOf(*node) < 2 * schedulerPatience;
    });
    if (!refusal || (refusal->reason != "SchedulerError" && (nodeIsNew || query.context.waited < schedulerPatience))) {
        return waitingFor(evidence::AwaitingScheduler{fitsNodes});
    }
    return {evidence::RefusedThoughItFits{fitsNodes, std::string(before(refusal->message, " preemption:"))},
            Outlook::Unknown, Weight::None};
}

Finding diagnoseFromEvents(const PodQuery& query) {
    const Event* last = autoscalersLastWord(query.context.events);
    if (last && promisesNode(*last) && query.snapshot.now - last->last < provisionTime) {
        return waitingFor(evidence::ScaleUpReported{std::nullopt, last->message});
    }
    const Source& nodes = query.snapshot.source(Kind::Node);
    return {evidence::NodesUnseen{mostTellingFirst(latestReasons(query.pod, query.context.events)), nodes.gap(),
                                  nodes.state == SourceState::Forbidden},
            Outlook::Unknown, Weight::None};
}

} // namespace headroom
