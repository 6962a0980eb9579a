#include "diagnosis/findings/growth.h"

namespace headroom {

bool coversRequests(const Resources& amounts, const PodRequirements& requirements) {
    return std::ranges::all_of(requirements.requests,
                               [&](const auto& each) { return amounts[each.first] >= each.second; });
}

Finding blockedBy(Evidence evidence, Fix fix) {
    return {std::move(evidence), Outlook::Blocked, Weight::Ceiling, std::move(fix)};
}

Finding autoscalerDown(const PodQuery& query, const GroupInfo& group) {
    using Part = fix::Restore::Part;
    const Controller& controller = query.model.autoscalers().controllerOf(group);
    return {evidence::AutoscalerDown{group.ref(), controller.object, controller.fault, controller.findsNoGroups},
            Outlook::Blocked, controller.isRetired ? Weight::Elsewhere : Weight::Ceiling,
            controller.findsNoGroups ? Fix(fix::Investigate())
                                     : fix::Restore{group.pool ? Part::Karpenter : Part::ClusterAutoscaler}};
}

Finding cloudRefusal(const GroupInfo& group, const std::string& error, const std::string& claim) {
    return blockedBy(evidence::CloudRefused{group.ref(), knownError(KnownError::Step::Launch, error), error, claim},
                     fix::Restore{fix::Restore::Part::Cloud, group.name});
}

Finding awaitingAutoscaler(const PodQuery& query, const Prospect& prospect) {
    const GroupInfo& group = prospect.group;
    const Judged& best = prospect.best();
    const NodeRef node = group.refTo(*best.nodeInfo);
    if (best.fit() != Fit::Yes) {
        return {evidence::MayFit{node, mainGap(best)}};
    }
    const auto karpenters = std::ranges::find_if(
        query.context.events, [](const Event* each) { return speakerOf(*each) == Speaker::Karpenter; });
    const bool isRefused = group.pool && karpenters != query.context.events.end() && (*karpenters)->warning;
    if (query.context.waited < reactionTime && !isRefused) {
        return waitingFor(evidence::CanGrow{node, query.context.exists});
    }
    evidence::NoScaleUp silence{node, query.context.waited};
    const auto said = std::ranges::find_if(query.context.events, [&](const Event* each) {
        return group.pool ? each->warning && speakerOf(*each) == Speaker::Karpenter
                          : each->reason == "NotTriggerScaleUp";
    });
    if (said != query.context.events.end()) {
        silence.message = (*said)->message;
        silence.lacksOffering = group.pool && contains((*said)->message, "required offering");
    }
    if (!group.pool && group.units.empty() && !group.declaredIn.empty()) {
        silence.onlyDeclaredIn = group.declaredIn;
        silence.unseen = query.model.autoscalers().statusGap;
    }
    return {silence};
}

Finding diagnoseUnknownGroups(const PodQuery& query, const Strings& names) {
    const Event* said = query.latest({"NotTriggerScaleUp"});
    const bool isUnmatched = !query.pod.requirements.nodeSelector.empty() && query.nodes.all().empty();
    return {evidence::UnknownGroups{names, isUnmatched, said ? std::optional(said->message) : std::nullopt},
            Outlook::Unknown, Weight::UnknownGroup};
}

} // namespace headroom
