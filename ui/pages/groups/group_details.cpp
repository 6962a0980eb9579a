#include "ui/pages/groups/group_details.h"

#include "actions/bounds/group_bounds.h"
#include "explain/removal.h"
#include "platforms/platform.h"
#include "present/wording.h"
#include "ui/widgets/field_parsing.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string platformText(const NodeGroup& group) {
    switch (group.provider) {
    case Provider::None: return "Nodes that no platform or label groups";
    case Provider::Custom: return "Grouped by your label";
    case Provider::Karpenter: return "Karpenter NodePool";
    default: return fmt::format("{} node group", providerName(group.provider));
    }
}

std::string roundedAmounts(const Resources& amounts) {
    Strings parts;
    for (const auto& [name, amount] : amounts) {
        if (amount.isPositive() && name != resource::disk) {
            parts.push_back(resource::isBytes(name) ? resource::rounded(name, amount)
                                                    : resource::rounded(name, amount) + " " + name);
        }
    }
    return join(parts, ", ");
}

void addFreshNode(Document& document, const GroupInfo& group, const GroupHints& hints) {
    if (group.fresh.empty() && !group.pool) {
        return;
    }
    document.emplace_back(doc::Section{"A new node"});
    if (!group.origin) {
        document.emplace_back(doc::Items{{{Severity::Unknown, "Nothing tells what a node of this group looks like.",
                                           "Headroom remembers the first that it sees. Until then, import the file "
                                           "that declares the group, or describe it."}}});
    } else if (group.fresh.size() == 1 && group.shapes[0].accuracy != Accuracy::Unknown) {
        Resources room = group.fresh[0].node->allocatable;
        room -= group.fresh[0].system;
        document.emplace_back(doc::Items{{{std::nullopt,
                                           fmt::format("{} free after {}", roundedAmounts(room),
                                                       counted(std::ssize(group.fresh[0].pods), "system pod")),
                                           capitalised(group.originDetail) + "."}}});
    } else {
        document.emplace_back(
            doc::Items{{{std::nullopt,
                         group.fresh.size() == 1 ? capitalised(group.shapes[0].gap)
                                                 : "One of " + counted(std::ssize(group.fresh), "instance type"),
                         capitalised(group.originDetail) + "."}}});
    }
    const auto isNamed = [&](const GroupTemplate& each) { return each.name == group.name; };
    doc::Buttons buttons;
    if (group.nodes.empty() && !platformOf(group.provider).hasNodePools && group.origin != Origin::Remembered) {
        buttons.buttons.push_back({"Describe its nodes…", command::DescribeGroup{group.name}});
    }
    if (std::ranges::any_of(hints.declared, isNamed) || group.origin == Origin::Remembered) {
        buttons.buttons.push_back({"Forget what is stored", command::ForgetGroup{group.name}});
    }
    if (!buttons.buttons.empty()) {
        document.emplace_back(std::move(buttons));
    }
}

void addLabelsAndTaints(Document& document, const Labels& labels, const Taints& taints) {
    if (!taints.empty()) {
        document.emplace_back(doc::Section{"Taints"});
        document.emplace_back(doc::Paragraph{spellAll(taints, "\n"), TextStyle::Code});
    }
    if (!labels.empty()) {
        document.emplace_back(doc::Section{"Labels"});
        document.emplace_back(doc::Paragraph{join(describeLabels(labels), "\n"), TextStyle::Code});
    }
}

std::string sizeOf(const NodeGroup& group) {
    const std::string count = group.size ? counted(*group.size, "node") : "Unknown";
    if (group.min && group.max) {
        return fmt::format("{}, between {} and {}", count, *group.min, *group.max);
    }
    return group.max ? fmt::format("{}, up to {}", count, *group.max) : count;
}

} // namespace

Document groupDetails(const GroupSummary& summary, const Analysis& analysis) {
    const GroupInfo& group = *summary.group;
    Document document{doc::Heading{group.name, platformText(group), summary.state.severity, summary.state.word}};
    if (!summary.state.detail.empty()) {
        document.emplace_back(doc::Paragraph{summary.state.detail + "."});
    }
    const std::string pricing = group.spot == true ? "Spot" : "On demand";
    document.emplace_back(
        doc::Facts{{{"Size", sizeOf(group)},
                    {"Bounds", group.boundsNote},
                    {"Instance", group.instanceTypes.empty() ? instanceText(group) : listed(group.instanceTypes, 6)},
                    {"Zones", listed(group.zones, 6)},
                    {"Pricing", group.spot ? pricing : ""},
                    {"Requires", group.pool ? spellAll(group.pool->requirements, "\n") : ""}}});
    if (boundsHomeOf(group, analysis.model) != BoundsHome::Nowhere) {
        document.emplace_back(
            doc::Buttons{{{group.pool ? "Limits…" : "Bounds…", command::Act{BoundsRequest{.name = group.name}}}}});
    }
    if (summary.allocation && !group.nodes.empty()) {
        document.emplace_back(doc::Section{"Requested, of allocatable"});
        document.emplace_back(allocationBars(*summary.allocation));
    }
    addFreshNode(document, group, analysis.model.hints());

    std::vector<doc::Item> waiting;
    for (const PendingPods& pending : analysis.pendingPods) {
        if (pending.diagnosis.meantFor == group.name && !pending.isPlaceholder()) {
            waiting.push_back({severityOf(pending.diagnosis.outlook), pending.title(),
                               std::string(causeTitle(pending.diagnosis.cause()))});
        }
    }
    addItems(document, "Waiting for it", std::move(waiting), 8);
    addLabelsAndTaints(document, group.labels, group.taints);
    return document;
}

Document stillUpParts(const NodeSummary& summary, const GroupInfo& group, const Analysis& analysis) {
    const ScaleDownText status = explain(whyStillUp(analysis.model, group, *summary.nodeInfo));
    std::vector<doc::Item> blockers;
    blockers.reserve(status.blockers.size());
    for (const BlockerText& blocker : status.blockers) {
        blockers.push_back({Severity::Neutral, blocker.object, capitalised(blocker.reason)});
    }
    Document parts{doc::Paragraph{status.summary}};
    if (!blockers.empty()) {
        parts.emplace_back(doc::Items{std::move(blockers)});
    }
    return parts;
}

Document nodeDetails(const NodeSummary& summary, const Document& stillUp, const Analysis& analysis,
                     const std::string& ns) {
    const Node& node = *summary.nodeInfo->node;
    Strings place{node.instanceType(), node.zone(),
                  node.created ? "up " + formatDuration(analysis.snapshot().ageOf(node)) : ""};
    std::erase(place, "");
    Document document{doc::Heading{node.name, join(place, " · "), summary.state.severity, summary.state.word}};
    if (!summary.state.detail.empty()) {
        document.emplace_back(doc::Paragraph{summary.state.detail + "."});
    }
    document.emplace_back(allocationBars(summary.allocation));
    document.emplace_back(doc::Buttons{
        {{"Drain…", command::Act{DrainRequest{node.name}}},
         {node.cordoned ? "Uncordon…" : "Cordon…", command::Act{CordonRequest{node.name, !node.cordoned}}}}});

    document.emplace_back(doc::Section{"Why it is still up"});
    document.insert(document.end(), stillUp.begin(), stillUp.end());

    std::vector<const Pod*> pods;
    std::ranges::copy_if(summary.nodeInfo->pods, std::back_inserter(pods),
                         [&](const Pod* pod) { return ns.empty() || pod->ns == ns; });
    std::ranges::stable_sort(pods, {}, &Pod::isDaemon);
    std::vector<doc::Item> items;
    for (const Pod* pod : pods) {
        const std::string requests =
            pod->requirements.requests.empty() ? "no requests" : roundedAmounts(pod->requirements.requests);
        items.push_back(
            {std::nullopt, pod->path(), fmt::format("{} · {}", capitalised(pod->holder.describe()), requests)});
    }
    addItems(document, ns.empty() ? "Pods" : "Pods in " + ns, std::move(items), 250);
    addLabelsAndTaints(document, node.labels, node.taints);
    document.emplace_back(doc::Buttons{{{"Back to the group", command::Back{}}}});
    return document;
}

} // namespace headroom
