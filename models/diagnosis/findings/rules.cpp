#include "diagnosis/findings/rules.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Finding neighbourFinding(const PodQuery& query, Cause cause, std::string summary, const std::string& advice,
                         std::string snippet, std::function<void(Pod&)> edit) {
    return {cause,
            Outlook::Blocked,
            Weight::Component,
            std::move(summary),
            {query.specLocation(), fmt::format("In {}, {}.", query.specLocation(), advice), std::move(snippet)},
            Patch{.pod = std::move(edit)}};
}

std::string preferredTerm(std::string_view kind, const std::string& topologyKey) {
    return fmt::format("affinity:\n  {}:\n    preferredDuringSchedulingIgnoredDuringExecution:\n    - weight: 100\n"
                       "      podAffinityTerm:\n        topologyKey: {}\n        # and the term's labelSelector",
                       kind, excerpt(topologyKey));
}

Finding explainSpread(const PodQuery& query, const std::string& place, const Obstacle& obstacle) {
    const std::string summary =
        obstacle.detail.empty()
            ? fmt::format("The pod must spread over {}, and {} does not have that label.", obstacle.subject, place)
            : fmt::format("On {}, the pod would bring the skew over {} to {}, above its maxSkew of {}. No node can "
                          "take it in an emptier domain than {}.",
                          place, obstacle.subject, obstacle.need.asCount(), obstacle.have.asCount(), obstacle.detail);
    return neighbourFinding(
        query, Cause::TopologySpread, summary,
        fmt::format("make the constraint on {} a preference; or add a node in an emptier domain", obstacle.subject),
        fmt::format("topologySpreadConstraints:\n- topologyKey: {}\n  whenUnsatisfiable: ScheduleAnyway",
                    excerpt(obstacle.subject)),
        [key = obstacle.subject](Pod& pod) {
            std::erase_if(pod.requirements.spread, [&](const auto& each) { return each.topologyKey == key; });
        });
}

Finding explainRepelled(const std::string& place, const Obstacle& obstacle) {
    const std::string other = obstacle.detail;
    return {
        Cause::PodAffinity,
        Outlook::Blocked,
        Weight::Component,
        fmt::format("The required anti-affinity of {} over {} keeps the pod off {}.", other, obstacle.subject, place),
        {"the spec of pod " + other,
         fmt::format("Make the anti-affinity of {} a preference, or add a node in another {} domain.", other,
                     obstacle.subject),
         preferredTerm("podAntiAffinity", obstacle.subject)},
        Patch{.snapshotKey = "unrepel " + other, .snapshot = [other](ClusterSnapshot& snapshot) {
                  editRecord(snapshot.pods, other, [](Pod& pod) { pod.requirements.antiAffinity.clear(); });
              }}};
}

} // namespace

Finding explainTaints(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo, const Taints& taints) {
    Strings names;
    Tolerations added;
    for (const Taint& taint : taints) {
        names.push_back(taint.describe());
        added.push_back(Toleration::of(taint));
    }
    // A profile's list replaces the chart's defaults, so there the snippet repeats what the pod has.
    Tolerations shown =
        query.style() == snippet::Style::HubProfile ? query.pod.requirements.tolerations : Tolerations();
    std::erase_if(shown, [](const Toleration& each) { return each.key.starts_with("node.kubernetes.io/"); });
    shown.insert(shown.end(), added.begin(), added.end());

    const bool isGroupWide =
        nodeInfo.isFresh() || (group.provider != Provider::None && includes(group.taints, taints[0]));
    const std::string owner = isGroupWide ? group.title() : "node " + nodeInfo.node->name;
    return {Cause::Taint,
            Outlook::Never,
            Weight::Taint,
            fmt::format("{} has the taint{} {}, which the pod does not tolerate.", capitalised(owner),
                        taints.size() > 1 ? "s" : "", listed(names, 5)),
            {query.specLocation(), fmt::format("Tolerate {} in {}.", listed(names, 5), query.specLocation()),
             snippet::tolerations(shown, query.style())},
            Patch{.pod = [added](Pod& pod) {
                pod.requirements.tolerations.insert(pod.requirements.tolerations.end(), added.begin(), added.end());
            }}};
}

Finding explainUnavailable(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo) {
    const Node& node = *nodeInfo.node;
    Strings marks;
    for (const Taint& taint : untolerated(node.taints, query.pod.requirements.tolerations)) {
        if (taint.isTransient()) {
            marks.push_back(taint.key);
        }
    }
    const bool isLeaving = std::ranges::any_of(
        marks, [](const std::string& key) { return key.starts_with("ToBeDeleted") || contains(key, "disrupt"); });
    std::string state = "has the taint " + listed(marks);
    Fix fix{"node " + node.name, fmt::format("Find out what ails node {}, and mend or replace it.", node.name),
            query.kubectl({"describe", "node", node.name})};
    if (isLeaving) {
        state = fmt::format("is being removed ({})", listed(marks));
        fix.text = fmt::format("Add a node to {} in place of {}.", group.title(), node.name);
    } else if (node.unmet("Ready")) {
        state = fmt::format("is NotReady ({})", marks.empty() ? "and cordoned" : listed(marks));
    } else if (node.cordoned) {
        state = "is cordoned (spec.unschedulable)";
        fix.text = fmt::format("Uncordon node {} once its maintenance is done.", node.name);
        fix.snippet = query.kubectl({"uncordon", node.name});
    }
    return {Cause::NodeUnavailable,
            Outlook::Blocked,
            Weight::Unavailable,
            fmt::format("Node {}, which the pod needs, {}.", node.name, state),
            fix,
            Patch{.nodeName = node.name, .node = [](Node& mended) {
                      mended.cordoned = false;
                      std::erase_if(mended.taints, [](const Taint& taint) { return taint.isTransient(); });
                  }}};
}

Finding explainNeighbours(const PodQuery& query, const GroupInfo& group, const NodeInfo& nodeInfo,
                          const Obstacle& obstacle) {
    const std::string place = describeNode(nodeInfo, group);
    switch (obstacle.rule) {
    case Rule::HostPort: {
        Finding finding = neighbourFinding(
            query, Cause::HostPort,
            fmt::format("The pod needs host port {}, which {} holds on {}.", obstacle.subject, obstacle.detail, place),
            "drop the hostPort or pick a free one",
            fmt::format("ports:\n- containerPort: {} # with no hostPort", before(obstacle.subject, "/")),
            [](Pod& pod) { pod.requirements.hostPorts.clear(); });
        finding.outlook = nodeInfo.isFresh() ? Outlook::Never : Outlook::Blocked;
        return finding;
    }
    case Rule::PodAffinity:
        return neighbourFinding(
            query, Cause::PodAffinity,
            fmt::format("The pod must share its {} with a pod labelled {}, and there is none for {}.", obstacle.subject,
                        obstacle.detail, place),
            "make the podAffinity a preference; or start the pod that it seeks on a node with room",
            preferredTerm("podAffinity", obstacle.subject), [](Pod& pod) { pod.requirements.affinity.clear(); });
    case Rule::PodAntiAffinity:
        return neighbourFinding(
            query, Cause::PodAffinity,
            fmt::format("The pod has a required anti-affinity over {}, which keeps it from {} and so off {}.",
                        obstacle.subject, obstacle.detail, place),
            fmt::format("make the podAntiAffinity a preference; or add a node in another {} domain", obstacle.subject),
            preferredTerm("podAntiAffinity", obstacle.subject),
            [](Pod& pod) { pod.requirements.antiAffinity.clear(); });
    case Rule::RepelledByPod: return explainRepelled(place, obstacle);
    default: return explainSpread(query, place, obstacle);
    }
}

} // namespace headroom
