#include "diagnosis/findings/growth.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// Either autoscaler reacts within half a minute; its status and events follow.
constexpr std::chrono::minutes reactionTime{2};

} // namespace

Finding autoscalerDown(const PodQuery& query, Controller Autoscalers::* controller, const std::string& group) {
    const Controller& state = query.model.autoscalers().*controller;
    const std::string_view name = controller == &Autoscalers::karpenter ? "Karpenter" : "the Cluster Autoscaler";
    const ObjectRef object = state.object.value_or(ObjectRef());
    const bool isVisible = object.kind != Kind::StatusMap;
    return {Cause::AutoscalerDown,
            Outlook::Blocked,
            Weight::Ceiling,
            fmt::format("The pod needs a new node in {}, and {} is adding none: {}.", group, name, state.fault),
            {object.describe(),
             isVisible
                 ? fmt::format("Get {} running again; its log will say what stopped it.", object.describe())
                 : fmt::format("Get {} running again. Where the cloud runs it, the cause is only in the cloud's logs.",
                               name),
             query.kubectl({"-n", object.ns, "describe", lowered(kindName(object.kind)), object.name})},
            Patch{.autoscalers = [controller](Autoscalers& mended) { (mended.*controller).fault.clear(); }}};
}

Finding cloudRefusal(const GroupInfo& group, const std::string& error) {
    const std::string words = lowered(error);
    const bool isQuota = contains(words, "quota") || contains(words, "limitexceeded");
    const bool isStockOut = contains(words, "exhausted") || contains(words, "insufficient") ||
                            contains(words, "out of resources") || contains(words, "allocationfailed") ||
                            contains(words, "stockout");
    Fix fix{"the cloud account", "The cause is only in the cloud's logs: read the group's scaling activity there for a "
                                 "quota, a stock-out or a missing permission."};
    if (isQuota) {
        fix = {"the cloud quota",
               fmt::format("Ask the cloud to raise the quota that {} draws on, or stop other machines that use it.",
                           group.title())};
    } else if (isStockOut) {
        fix = {group.title(),
               fmt::format("Give {} more instance types or zones to choose from, or wait for the cloud to have room.",
                           group.title())};
    }
    return {
        Cause::CloudCapacity,
        Outlook::Blocked,
        Weight::Ceiling,
        fmt::format("The pod needs a new node in {}, and the cloud did not provide one{}.", group.title(),
                    error.empty() ? "; the autoscaler is in backoff and gives no reason" : ": " + excerpt(error, 300)),
        fix,
        Patch{.group = [](NodeGroup& mended) {
            mended.claims.clear();
            for (ScalingUnit& unit : mended.units) {
                unit = {unit.name, unit.zone, unit.min, unit.max, unit.registered, unit.registered, unit.registered};
            }
        }}};
}

Finding awaitingAutoscaler(const PodQuery& query, const Prospect& prospect) {
    const GroupInfo& group = prospect.group;
    const Judged& best = prospect.best();
    const std::string place = describeNode(*best.nodeInfo, group);
    if (best.fit() != Fit::Yes) {
        return {Cause::Unknown,
                Outlook::Unknown,
                Weight::Unexplained,
                fmt::format("The pod may fit {}, but {}.", place, describeGap(mainGap(best))),
                {group.title(), fmt::format("Start one node of {} to find out.", group.title())}};
    }
    if (query.waited() < reactionTime) {
        return {Cause::ScalingUp,
                Outlook::Waiting,
                Weight::None,
                fmt::format("The pod fits no node now, but fits {}, and that group can grow.", place),
                {"", query.context.exists ? "Wait for the autoscaler to add the node."
                                          : "Nothing to do: the autoscaler would add the node."}};
    }
    const Autoscalers& autoscalers = query.model.autoscalers();
    const bool isUnlisted = !group.pool && group.units.empty() && !group.declaredIn.empty();
    const Event* said = group.pool ? nullptr : query.latest({"NotTriggerScaleUp"});
    const auto refusal = std::ranges::find_if(query.context.events, [](const Event* each) {
        return each->warning && speakerOf(*each) == Speaker::Karpenter;
    });
    said = group.pool && refusal != query.context.events.end() ? *refusal : said;
    std::string reason =
        said ? fmt::format("The autoscaler says: {}.", excerpt(said->message)) : "The autoscaler gives no reason.";
    if (isUnlisted) {
        reason = autoscalers.statusGap.empty()
                     ? fmt::format("Only {} names that group; no autoscaler lists it.", group.declaredIn)
                     : capitalised(autoscalers.statusGap) + ".";
    }
    return {Cause::Unknown,
            Outlook::Unknown,
            Weight::Unexplained,
            fmt::format("The pod fits {}, yet after {} none is being added. {}", place, formatDuration(query.waited()),
                        reason),
            {"the autoscaler",
             isUnlisted
                 ? fmt::format("Check that {} has been applied, and that the autoscaler manages {}.", group.declaredIn,
                               group.title())
                 : "Read the autoscaler's log. Where the cloud runs it, the answer is only in the cloud's logs."}};
}

Finding explainUnknownGroups(const PodQuery& query, const Strings& names) {
    const Event* said = query.latest({"NotTriggerScaleUp"});
    const bool isOne = names.size() == 1;
    const Labels& selector = query.pod.requirements.nodeSelector;
    const bool isUnmatched = !selector.empty() && query.nodes.all().empty();
    const std::string groups = fmt::format("{} {}", isOne ? "group" : "one of the groups", listed(names, 5));
    return {Cause::Unknown,
            Outlook::Unknown,
            Weight::UnknownGroup,
            fmt::format("The pod {} {}, but nothing tells what a new node there looks like.{}",
                        isUnmatched ? fmt::format("selects {}, which no running node has. It may fit",
                                                  join(describeLabels(selector), ", "))
                                    : "may fit",
                        groups, said && !isUnmatched ? " The autoscaler says: " + excerpt(said->message) + "." : ""),
            {"", fmt::format("{0} the file that declares {1} (File > Import groups, or --groups), or describe {1} on "
                             "the Node groups page.",
                             isUnmatched ? "Check the selector for a typo. Then import" : "Import",
                             isOne ? "that group" : "those groups")}};
}

} // namespace headroom
