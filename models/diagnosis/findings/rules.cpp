#include "diagnosis/findings/rules.h"

namespace headroom {

Finding diagnoseTaints(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const Taints& taints) {
    fix::EditPod edit{query.pod.requirements};
    std::ranges::transform(taints, std::back_inserter(edit.requirements.tolerations), Toleration::of);
    // Such nodes are hardly the ones that a pod was meant for.
    const bool isReserved = std::ranges::any_of(taints, [](const Taint& each) {
        return includes(
            std::array{"node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master", "CriticalAddonsOnly"},
            each.key);
    });
    const bool isGroupWide =
        nodeInfo.isFresh() || (group.provider != Provider::None && includes(group.taints, taints[0]));
    return {evidence::Untolerated{group.refTo(nodeInfo), taints, isGroupWide}, Outlook::Never,
            isReserved ? Weight::WrongHardware : Weight::Taint, edit};
}

Finding diagnoseUnavailable(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo) {
    using State = evidence::NodeUnavailable::State;
    const Node& node = *nodeInfo.node;
    evidence::NodeUnavailable unavailable{group.refTo(nodeInfo)};
    for (const Taint& taint : untolerated(node.taints, query.pod.requirements.tolerations)) {
        if (group.isPassing(taint)) {
            unavailable.taintKeys.push_back(taint.key);
        }
    }
    Fix remedy = fix::Restore{fix::Restore::Part::Node, node.name};
    if (std::ranges::any_of(unavailable.taintKeys, [](const std::string& key) {
            return key.starts_with("ToBeDeleted") || contains(key, "disrupt");
        })) {
        unavailable.state = State::Leaving;
    } else if (node.unmet("Ready")) {
        unavailable.state = State::NotReady;
    } else if (node.cordoned) {
        unavailable.state = State::Cordoned;
        remedy = fix::Uncordon{node.name};
    }
    return {unavailable, Outlook::Blocked, Weight::Unavailable, remedy};
}

Finding diagnoseNeighbours(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                           const Obstacle& obstacle) {
    const NodeRef node = group.refTo(nodeInfo);
    PodRequirements mended = query.pod.requirements;
    const auto found = [&](Evidence seen, Outlook outlook = Outlook::Blocked) {
        return Finding{std::move(seen), outlook, Weight::Component, fix::EditPod{mended}};
    };
    switch (obstacle.rule) {
    case Rule::HostPort:
        mended.hostPorts.clear();
        return found(evidence::HostPortTaken{node, obstacle.subject, obstacle.detail},
                     nodeInfo.isFresh() ? Outlook::Never : Outlook::Blocked);
    case Rule::PodAffinity:
        mended.affinity.clear();
        return found(evidence::AffinityUnmet{node, obstacle.subject, obstacle.detail});
    case Rule::PodAntiAffinity:
        mended.antiAffinity.clear();
        return found(evidence::AntiAffinity{node, obstacle.subject, obstacle.detail});
    case Rule::RepelledByPod:
        return {evidence::AntiAffinity{node, obstacle.subject, obstacle.detail, false}, Outlook::Blocked,
                Weight::Component, fix::DropAntiAffinity{obstacle.detail}};
    default:
        std::erase_if(mended.spread, [&](const auto& each) { return each.topologyKey == obstacle.subject; });
        return found(evidence::Skewed{node, obstacle.subject, obstacle.detail, obstacle.need, obstacle.have});
    }
}

} // namespace headroom
