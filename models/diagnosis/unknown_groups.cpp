#include "diagnosis/unknown_groups.h"

#include "diagnosis/findings/growth.h"
#include "platforms/platform.h"

namespace headroom {
namespace {

bool isUnknown(const Assessment& assessment) {
    return !assessment.findings.empty() && assessment.findings[0].weight == Weight::UnknownGroup;
}

/// Whether the autoscaler's words about this pod match that trouble of a group.
bool isCorroborated(const PodQuery& query, Cause cause) {
    const Event* event = query.latest({"FailedScaleUp", "NotTriggerScaleUp", "TriggeredScaleUp"});
    const auto says = [&](Reason::Code code) {
        return query.refusal && std::ranges::count(*query.refusal, code, &Reason::code) > 0;
    };
    switch (cause) {
    case Cause::CloudCapacity:
    case Cause::NodeNotJoining: return says(Reason::Code::Backoff) || (event && event->reason == "FailedScaleUp");
    case Cause::GroupAtMax: return says(Reason::Code::MaxSize);
    default: return false;
    }
}

/// Whether the autoscaler found a taint in more groups than are known to have one that keeps the pod off.
bool isTaintUnexplained(const PodQuery& query, const std::vector<Reason>& reasons) {
    std::ptrdiff_t count = 0;
    for (const Reason& reason : reasons) {
        count += reason.code == Reason::Code::Taint ? reason.count.value_or(1) : 0;
    }
    for (const auto& group : query.model.groups()) {
        count -= untolerated(group->taints, query.pod.requirements.tolerations).empty() ? 0 : std::ssize(group->units);
    }
    return count > 0;
}

/// The autoscaler gives each group's first obstacle, and tests taints, then the selector, then room, then volumes. So
/// the latest of those that no known group accounts for is that of the group that the pod was meant for.
std::optional<Finding> refusalOfUnknownGroups(const PodQuery& query, const std::vector<Assessment>& assessments,
                                              const Strings& names) {
    using Code = Reason::Code;
    const std::vector<Reason> reasons = query.refusal.value_or(std::vector<Reason>());
    const bool isAnyKarpenters = std::ranges::any_of(
        names, [&](const std::string& name) { return platformOf(query.model.group(name)->provider).hasNodePools; });
    if (reasons.empty() || isAnyKarpenters || std::ranges::any_of(reasons, &Reason::isSkip)) {
        return std::nullopt;
    }
    const auto says = [&](Code code) { return std::ranges::count(reasons, code, &Reason::code) > 0; };
    const PodRequirements& requirements = query.pod.requirements;
    const GroupInfo& first = *query.model.group(names[0]);
    evidence::RefusedByAutoscaler refused{Cause::Selector, names, first.provider, reasons};
    for (const auto& [name, amount] : requirements.requests) {
        if (std::ranges::count(reasons, "Insufficient " + name, &Reason::text) > 0) {
            refused.resources.set(name, amount);
        }
    }
    const bool isOnlyUnknown = std::ranges::all_of(assessments, isUnknown);
    const bool isSelectedByName = std::ranges::any_of(
        assessments, [](const Assessment& each) { return isUnknown(each) && each.selected() == Fit::Yes; });
    if (says(Code::VolumeZone)) {
        refused.cause = Cause::VolumeZone;
    } else if (refused.resources.has(resource::cpu) || refused.resources.has(resource::memory)) {
        refused.cause = Cause::TooLarge;
    } else if (refused.resources.has(resource::disk)) {
        refused.cause = Cause::AutoscalerTemplate;
    } else if (says(Code::Insufficient) || says(Code::OtherNodeRule) || says(Code::Other)) {
        // Too few GPUs may be the hardware, the driver, the plugin or a tag.
        return std::nullopt;
    } else if (isTaintUnexplained(query, reasons) && (isSelectedByName || !says(Code::Selector))) {
        refused.cause = Cause::Taint;
    }
    if (refused.cause == Cause::Selector && !says(Code::Selector)) {
        return std::nullopt;
    }
    return isOnlyUnknown ? std::optional(Finding{refused, Outlook::Blocked, Weight::UnknownGroup}) : std::nullopt;
}

} // namespace

std::optional<Suspicion> suspectUnknownGroups(const PodQuery& query, const std::vector<Assessment>& assessments) {
    std::vector<const Assessment*> suspects;
    for (const Assessment& each : assessments) {
        if (isUnknown(each)) {
            suspects.push_back(&each);
        }
    }
    const Assessment& best = assessments[0];
    const bool isOnlyHope = isUnknown(best) || best.weight() >= static_cast<int>(Weight::WrongHardware);
    // Nodes that no label ties to a scaling group may belong to one of these.
    const bool mayOwnTheNodes = best.findings[0].weight == Weight::Full && !best.group->scalingGap.empty();
    const auto leftOut = std::ranges::find_if(
        suspects, [](const Assessment* each) { return each->ifMeant && each->group->templateFaults.isLeftOut; });
    if (leftOut != suspects.end() && best.findings[0].outlook != Outlook::Waiting &&
        (isOnlyHope || !best.group->autoscaled)) {
        return Suspicion{*(*leftOut)->ifMeant, (*leftOut)->group->name};
    }
    if (suspects.empty() || (!isOnlyHope && !mayOwnTheNodes)) {
        return std::nullopt;
    }

    const auto isNamed = [&](const Assessment* each) {
        return std::ranges::any_of(query.pod.requirements.nodeSelector,
                                   [&](const auto& pair) { return pair.second == each->group->name; });
    };
    if (std::ranges::any_of(suspects, isNamed)) {
        std::erase_if(suspects, std::not_fn(isNamed));
    }
    Strings names;
    for (const Assessment* each : suspects) {
        const std::optional<Finding>& trouble = each->ifMeant;
        const bool isTied =
            trouble && (isCorroborated(query, trouble->cause()) ||
                        (isOnlyHope && (suspects.size() == 1 || trouble->cause() == Cause::AutoscalerDown)));
        if (isTied) {
            return Suspicion{*trouble, each->group->name, {gap::Inferred{each->group->ref()}}};
        }
        names.push_back(each->group->name);
    }
    std::ranges::sort(names);
    if (!isOnlyHope) {
        return std::nullopt;
    }
    return Suspicion{refusalOfUnknownGroups(query, assessments, names).value_or(diagnoseUnknownGroups(query, names)),
                     suspects.size() == 1 && isNamed(suspects[0]) ? names[0] : ""};
}

} // namespace headroom
