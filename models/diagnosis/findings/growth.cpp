#include "diagnosis/findings/growth.h"

namespace headroom {
namespace {

// Either autoscaler reacts within half a minute; its status and events follow.
constexpr std::chrono::minutes reactionTime{2};

} // namespace

Finding blockedBy(Evidence evidence, Fix fix) {
    return {std::move(evidence), Outlook::Blocked, Weight::Ceiling, std::move(fix)};
}

Finding autoscalerDown(const PodQuery& query, const GroupInfo& group) {
    using Part = fix::Restore::Part;
    const Autoscalers& autoscalers = query.model.autoscalers();
    const Controller& controller = group.pool ? autoscalers.karpenter : autoscalers.clusterAutoscaler;
    return blockedBy(evidence::AutoscalerDown{group.ref(), controller.object, controller.fault},
                     fix::Restore{group.pool ? Part::Karpenter : Part::ClusterAutoscaler});
}

Finding cloudRefusal(const GroupInfo& group, const std::string& error, const std::string& claim) {
    using Why = evidence::CloudRefused::Reason;
    const auto says = [words = lowered(error)](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(words, phrase); });
    };
    evidence::CloudRefused refused{group.ref(), Why::Other, error, claim};
    if (says({"quota", "limitexceeded"})) {
        refused.reason = Why::Quota;
    } else if (says({"exhausted", "insufficient", "out of resources", "allocationfailed", "stockout"})) {
        refused.reason = Why::StockOut;
    }
    return blockedBy(refused, fix::Restore{fix::Restore::Part::Cloud, group.name});
}

Finding awaitingAutoscaler(const PodQuery& query, const Prospect& prospect) {
    const GroupInfo& group = prospect.group;
    const Judged& best = prospect.best();
    const NodeRef node = group.refTo(*best.nodeInfo);
    if (best.fit() != Fit::Yes) {
        return {evidence::MayFit{node, mainGap(best)}};
    }
    if (query.context.waited < reactionTime) {
        return waitingFor(evidence::CanGrow{node, query.context.exists});
    }
    evidence::NoScaleUp silence{node, query.context.waited};
    const auto said = std::ranges::find_if(query.context.events, [&](const Event* each) {
        return group.pool ? each->warning && speakerOf(*each) == Speaker::Karpenter
                          : each->reason == "NotTriggerScaleUp";
    });
    if (said != query.context.events.end()) {
        silence.message = (*said)->message;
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
