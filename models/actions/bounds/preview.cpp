#include "actions/bounds/preview.h"

#include "core/overloaded.h"

#include <fmt/format.h>

namespace headroom {
namespace {

bool isCeiling(const Diagnosis& diagnosis) {
    return holdsAny<evidence::AtMaxSize, evidence::AtPoolLimit>(diagnosis.evidence);
}

std::string describePods(const PendingPods& pending) {
    return pending.pods.size() == 1 && pending.holders[0].type == Holder::Type::Pod
               ? "pending " + pending.who()
               : fmt::format("{}{}", counted(std::ssize(pending.pods), "pending pod"),
                             pending.holders[0].type == Holder::Type::Pod ? " like " + pending.pods[0]->name
                                                                          : " of " + pending.who());
}

/// "3 of the 12 pending pods of …".
std::string describeSome(std::int64_t count, const PendingPods& pending) {
    return (count < std::ssize(pending.pods) ? fmt::format("{} of the ", count) : "") + describePods(pending);
}

/// `afterwards` has the diagnosis of each of the row's pods.
void noteChange(Plan& plan, const PendingPods& pending, const std::vector<const Diagnosis*>& afterwards,
                const std::string& group) {
    const Diagnosis& before = pending.diagnosis;
    const Diagnosis& first = *afterwards[0];
    const auto freed = std::ranges::count_if(afterwards, [&](const Diagnosis* each) {
        return each->outlook == Outlook::Waiting && each->meantFor == group;
    });
    const auto heldBack = std::ranges::count_if(afterwards, [](const Diagnosis* each) { return isCeiling(*each); });
    const auto* full = std::get_if<evidence::AtMaxSize>(&first.evidence);
    if (isCeiling(before) && freed > 0) {
        const bool isCounted = pending.pods.size() == 1 || (first.meantGroup() && first.meantGroup()->perNode > 0);
        plan.note(Severity::Good, fmt::format("This {} {}.", isCounted ? "frees" : "lets a node start for",
                                              describeSome(freed, pending)));
    } else if (before.outlook == Outlook::Waiting && heldBack > 0) {
        plan.note(Severity::Warning, fmt::format("This holds back {}.", describeSome(heldBack, pending)));
    } else if (isCeiling(before) && full && !full->isReached && first.meantFor == group) {
        plan.note(Severity::Neutral,
                  fmt::format("The new nodes are too few to hold {} as well.", describePods(pending)));
    } else if (before.outlook != Outlook::Waiting && before.meantFor == group) {
        plan.note(Severity::Neutral, fmt::format("This does not free {}: {}.", describePods(pending),
                                                 lowered(causeTitle((isCeiling(before) ? first : before).cause()))));
    }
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
    const std::vector<PendingPods> rows = findPendingPodsAfresh(changed);
    std::unordered_map<const Pod*, const Diagnosis*> after;
    for (const PendingPods& row : rows) {
        std::ranges::for_each(row.pods, [&](const Pod* pod) { after[pod] = &row.diagnosis; });
    }
    const std::size_t notesBefore = plan.notes.size();
    for (const PendingPods& pending : analysis.pendingPods) {
        const Diagnosis& before = pending.diagnosis;
        if (pending.isPlaceholder() || pending.pods.empty() || !pending.pods[0]->nodeName.empty() ||
            (before.meantFor != group.name && !isCeiling(before))) {
            continue;
        }
        std::vector<const Diagnosis*> afterwards;
        std::ranges::transform(pending.pods, std::back_inserter(afterwards),
                               [&](const Pod* pod) { return after.at(pod); });
        noteChange(plan, pending, afterwards, group.name);
    }
    if (plan.notes.size() == notesBefore) {
        plan.note(Severity::Neutral, "No pending pod is held back by these bounds.");
    }
}

} // namespace headroom
