#include "diagnosis/unknown_groups.h"

#include "diagnosis/findings/growth.h"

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
    return Suspicion{diagnoseUnknownGroups(query, names), suspects.size() == 1 && isNamed(suspects[0]) ? names[0] : ""};
}

} // namespace headroom
