#include "actions/bounds/preview.h"

#include "diagnosis/what_if.h"

#include <fmt/format.h>

namespace headroom {
namespace {

bool isCeiling(const Diagnosis& diagnosis) {
    return diagnosis.cause == Cause::GroupAtMax || diagnosis.cause == Cause::PoolLimit;
}

/// How many more nodes the group may start. A pool's nodes differ in size, so it has no such number.
std::optional<std::int64_t> spareNodes(const NodeGroup& group) {
    if (group.pool || !group.max) {
        return std::nullopt;
    }
    const int asked = sumOf(group.units, &ScalingUnit::target);
    return std::max(*group.max - std::max(asked, group.size.value_or(0)), 0);
}

std::string describePods(const PendingPods& pending) {
    return pending.pods.size() == 1 && pending.holders[0].type == Holder::Type::Pod
               ? "pending " + pending.who()
               : fmt::format("{}{}", counted(std::ssize(pending.pods), "pending pod"),
                             pending.holders[0].type == Holder::Type::Pod ? " like " + pending.pods[0]->name
                                                                          : " of " + pending.who());
}

std::string describeFreed(const PendingPods& pending, const Diagnosis& after, std::optional<std::int64_t>& spare) {
    const std::int64_t waiting = std::ssize(pending.pods);
    const GroupVerdict* verdict = after.meantGroup();
    const std::int64_t perNode = verdict ? verdict->perNode.value_or(0) : 0;
    if (!spare || perNode == 0) {
        return fmt::format("This {} {}.", waiting == 1 ? "frees" : "lets a node start for", describePods(pending));
    }
    const std::int64_t freed = std::min(waiting, *spare * perNode);
    *spare -= (freed + perNode - 1) / perNode;
    if (freed == 0) {
        return fmt::format("The new nodes are too few to hold {} as well.", describePods(pending));
    }
    return fmt::format("This frees {}{}.", freed < waiting ? fmt::format("{} of the ", freed) : "",
                       describePods(pending));
}

} // namespace

void previewPending(Plan& plan, const Analysis& analysis, const GroupInfo& group,
                    const std::function<void(NodeGroup&)>& edit) {
    if (const Source& pods = analysis.snapshot().source(Kind::Pod); !pods.isComplete()) {
        plan.note(Severity::Unknown, fmt::format("Which pods this frees is unknown: {}.", pods.gap()));
        return;
    }
    ClusterModel changed = analysis.model;
    changed.editGroup(group.name, edit);
    auto spare = spareNodes(*changed.group(group.name));
    const std::size_t notesBefore = plan.notes.size();
    for (const PendingPods& pending : analysis.pendingPods) {
        const Diagnosis& before = pending.diagnosis;
        if (pending.isPlaceholder() || pending.pods.empty() || !pending.pods[0]->nodeName.empty() ||
            (before.meantFor != group.name && !isCeiling(before))) {
            continue;
        }
        // As a new pod: its events and its long wait are from before the change.
        const Diagnosis after = whatIf(changed, *pending.pods[0], false);
        const std::string subject = describePods(pending);
        const bool waits = after.outlook == Outlook::Waiting;
        if (isCeiling(before) && waits && after.meantFor == group.name) {
            plan.note(Severity::Good, describeFreed(pending, after, spare));
        } else if (before.outlook == Outlook::Waiting && isCeiling(after)) {
            plan.note(Severity::Warning, fmt::format("This holds back {}.", subject));
        } else if (before.outlook != Outlook::Waiting && before.meantFor == group.name) {
            const auto cause = (isCeiling(before) ? after : before).cause.value_or(Cause::Unknown);
            plan.note(Severity::Neutral,
                      fmt::format("This does not free {}: {}.", subject, lowered(causeTitle(cause))));
        }
    }
    if (plan.notes.size() == notesBefore) {
        plan.note(Severity::Neutral, "No pending pod is held back by these bounds.");
    }
}

} // namespace headroom
