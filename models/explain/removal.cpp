#include "explain/removal.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// "12Gi of memory must move, and 7.9Gi is free". Empty where the sums alone do not show the lack.
std::string shortageIn(const Relocation& relocation) {
    if (!relocation.shortage) {
        return "";
    }
    const auto& [name, need, have] = *relocation.shortage;
    return fmt::format(": {} of {} must move, and {} is free", resource::rounded(name, need), name,
                       resource::rounded(name, have));
}

std::string reasonOf(const Blocker& blocker, const ScaleDownStatus& status) {
    using Type = Blocker::Type;
    switch (blocker.type) {
    case Type::Annotation: return "has " + join(blocker.names, ": ");
    case Type::ScaleDownDisabled: return "has --scale-down-enabled=false";
    case Type::AutoscalerDown: return "is down: " + blocker.names.at(0);
    case Type::AtMinimum:
        return "is at its minimum of " + counted(blocker.count, "node") +
               (blocker.names.empty() ? "" : " in zone " + blocker.names[0]);
    case Type::NeverConsolidates: return "has consolidateAfter: Never";
    case Type::DisruptionPaused: return "has a disruption budget of 0 nodes";
    case Type::OnlyWhenEmpty: return "removes only empty nodes, and this one runs " + counted(blocker.count, "pod");
    case Type::NoController: return "has no controller to start it again";
    case Type::CustomController:
        return fmt::format("belongs to a {}, which the autoscaler does not trust to start it again",
                           blocker.names.at(0));
    case Type::SystemPod: return "is in kube-system and has no disruption budget";
    case Type::LocalStorage: return "keeps local data in volume " + listed(blocker.names);
    case Type::Budget: return "allows no disruption of " + blocker.names.at(0);
    case Type::NoRoomElsewhere: {
        const Relocation& relocation = status.relocation.value();
        return relocation.pods == 1 ? "fits no other node"
                                    : fmt::format("has {} pods that do not all fit on the other nodes{}",
                                                  relocation.pods, shortageIn(relocation));
    }
    case Type::Utilised: break;
    }
    Strings shares;
    for (const auto& [name, share] : blocker.shares) {
        shares.push_back(fmt::format("{:.0f}% of its {}", share * 100, name));
    }
    return fmt::format("has {} requested; removal needs less than {:.0f}%", listed(shares), blocker.threshold * 100);
}

std::string summaryOf(const ScaleDownStatus& status) {
    using State = ScaleDownStatus::State;
    if (status.state == State::Leaving) {
        return "It is being removed now.";
    }
    if (status.state == State::Blocked) {
        return fmt::format("{} the autoscaler from removing it.",
                           status.blockers.size() == 1 ? "One thing keeps"
                                                       : fmt::format("{} things keep", status.blockers.size()));
    }
    const Relocation& relocation = status.relocation.value();
    if (!relocation.fitsExistingNodes()) {
        return describe(relocation) +
               " Karpenter keeps this node until its pods fit on the other nodes or on a cheaper one.";
    }
    return fmt::format("Nothing blocks its removal. {}{}", relocation.pods > 0 ? describe(relocation) + " " : "",
                       status.group.pool.empty()
                           ? "By default the autoscaler removes a node after 10 minutes in this state."
                           : "Karpenter may remove it when it next consolidates.");
}

} // namespace

ScaleDownText explain(const ScaleDownStatus& status) {
    if (status.state == ScaleDownStatus::State::NoAutoscaler) {
        return {status.unseen.empty()
                    ? fmt::format("No autoscaler is seen for {}, so nothing removes its nodes.", status.group.title())
                    : fmt::format("Headroom cannot tell whether an autoscaler manages it: {}.", status.unseen)};
    }
    ScaleDownText text{summaryOf(status) +
                       (status.unseen.empty() ? "" : fmt::format(" There may be more: {}.", status.unseen))};
    const std::string autoscaler = status.group.pool.empty() ? "Cluster Autoscaler" : "Karpenter";
    for (const Blocker& blocker : status.blockers) {
        const std::string owner =
            blocker.type == Blocker::Type::AutoscalerDown ? autoscaler : capitalised(status.group.title());
        text.blockers.push_back({blocker.object ? blocker.object->describe() : owner, reasonOf(blocker, status)});
    }
    return text;
}

std::string describe(const Relocation& relocation) {
    const bool isOne = relocation.pods == 1;
    const std::string pods =
        isOne ? "The pod that must move" : fmt::format("The {} pods that must move", relocation.pods);
    if (relocation.fitsExistingNodes()) {
        return pods + (isOne ? " fits on another node." : " fit on other nodes together.");
    }
    std::string text = fmt::format("{} {}{}.", pods, isOne ? "fits no other node" : "do not all fit on the other nodes",
                                   shortageIn(relocation));
    if (!relocation.onNewNodes.empty()) {
        Strings groups;
        std::ranges::transform(relocation.growing, std::back_inserter(groups), &GroupRef::title);
        text +=
            fmt::format(" {} would have to grow for {}.", capitalised(listed(groups)), listed(relocation.onNewNodes));
    }
    if (!relocation.unjudged.empty()) {
        text += fmt::format(" It is not known whether a new node would come for {}.", listed(relocation.unjudged));
    }
    return relocation.stranded.empty()
               ? text
               : fmt::format("{} That leaves {} without a node.", text, listed(relocation.stranded));
}

} // namespace headroom
