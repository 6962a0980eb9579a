#include "ui/groups/group_blocks.h"

#include "actions/bounds/group_bounds.h"
#include "diagnosis/scale_down.h"
#include "present/wording.h"
#include "ui/common/field_parsing.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string platformOf(const NodeGroup& group) {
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

void addFreshNode(Blocks& blocks, const GroupInfo& group, const GroupHints& hints) {
    if (group.fresh.empty() && !group.pool) {
        return;
    }
    blocks.emplace_back(block::Section{"A new node"});
    if (!group.origin) {
        blocks.emplace_back(block::Items{{{Severity::Unknown, "Nothing tells what a node of this group looks like.",
                                           "Headroom remembers the first that it sees. Until then, import the file "
                                           "that declares the group, or describe it."}}});
    } else if (group.fresh.size() == 1 && group.shapes[0].accuracy != Accuracy::Unknown) {
        Resources room = group.fresh[0].node->allocatable;
        room -= group.fresh[0].system;
        blocks.emplace_back(block::Items{{{std::nullopt,
                                           fmt::format("{} free after {}", roundedAmounts(room),
                                                       counted(std::ssize(group.fresh[0].pods), "system pod")),
                                           capitalised(group.originDetail) + "."}}});
    } else {
        blocks.emplace_back(
            block::Items{{{std::nullopt,
                           group.fresh.size() == 1 ? capitalised(group.shapes[0].gap)
                                                   : "One of " + counted(std::ssize(group.fresh), "instance type"),
                           capitalised(group.originDetail) + "."}}});
    }
    const auto isNamed = [&](const GroupTemplate& each) { return each.name == group.name; };
    block::Buttons buttons;
    if (group.nodes.empty() && group.provider != Provider::Karpenter && group.origin != Origin::Remembered) {
        buttons.buttons.push_back({"Describe its nodes…", describeAction});
    }
    if (std::ranges::any_of(hints.declared, isNamed) || group.origin == Origin::Remembered) {
        buttons.buttons.push_back({"Forget what is stored", forgetAction});
    }
    if (!buttons.buttons.empty()) {
        blocks.emplace_back(std::move(buttons));
    }
}

void addLabelsAndTaints(Blocks& blocks, const Labels& labels, const Taints& taints) {
    if (!taints.empty()) {
        blocks.emplace_back(block::Section{"Taints"});
        blocks.emplace_back(block::Paragraph{spellAll(taints, "\n"), TextStyle::Code});
    }
    if (!labels.empty()) {
        blocks.emplace_back(block::Section{"Labels"});
        blocks.emplace_back(block::Paragraph{join(describeLabels(labels), "\n"), TextStyle::Code});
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

Blocks groupBlocks(const GroupSummary& summary, const Analysis& analysis) {
    const GroupInfo& group = *summary.group;
    Blocks blocks{block::Heading{group.name, platformOf(group), summary.state.severity, summary.state.word}};
    if (!summary.state.detail.empty()) {
        blocks.emplace_back(block::Paragraph{summary.state.detail + "."});
    }
    const std::string pricing = group.spot == true ? "Spot" : "On demand";
    blocks.emplace_back(
        block::Facts{{{"Size", sizeOf(group)},
                      {"Bounds", group.boundsNote},
                      {"Instance", group.instanceTypes.empty() ? instanceText(group) : listed(group.instanceTypes, 6)},
                      {"Zones", listed(group.zones, 6)},
                      {"Pricing", group.spot ? pricing : ""},
                      {"Requires", group.pool ? spellAll(group.pool->requirements, "\n") : ""}}});
    if (boundsHomeOf(group, analysis.model) != BoundsHome::Nowhere) {
        blocks.emplace_back(block::Buttons{{{group.pool ? "Limits…" : "Bounds…", boundsAction}}});
    }
    if (summary.allocation && !group.nodes.empty()) {
        blocks.emplace_back(block::Section{"Requested, of allocatable"});
        blocks.emplace_back(allocationBars(*summary.allocation));
    }
    addFreshNode(blocks, group, analysis.model.hints());

    std::vector<block::Item> waiting;
    for (const PendingPods& pending : analysis.pendingPods) {
        if (pending.diagnosis.meantFor == group.name && !pending.isPlaceholder()) {
            waiting.push_back({severityOf(pending.diagnosis.outlook), pending.title(),
                               std::string(causeTitle(pending.diagnosis.cause.value_or(Cause::Unknown)))});
        }
    }
    addItems(blocks, "Waiting for it", std::move(waiting), 8);
    addLabelsAndTaints(blocks, group.labels, group.taints);
    return blocks;
}

Blocks nodeBlocks(const NodeSummary& summary, const GroupInfo& group, const Analysis& analysis, const std::string& ns) {
    const Node& node = *summary.nodeInfo->node;
    Strings place{node.instanceType(), node.zone(),
                  node.created ? "up " + formatDuration(analysis.snapshot().ageOf(node)) : ""};
    std::erase(place, "");
    Blocks blocks{block::Heading{node.name, join(place, " · "), summary.state.severity, summary.state.word}};
    if (!summary.state.detail.empty()) {
        blocks.emplace_back(block::Paragraph{summary.state.detail + "."});
    }
    blocks.emplace_back(allocationBars(summary.allocation));
    blocks.emplace_back(
        block::Buttons{{{"Drain…", drainAction},
                        {node.cordoned ? "Uncordon…" : "Cordon…", node.cordoned ? uncordonAction : cordonAction}}});

    const ScaleDownStatus status = whyStillUp(analysis.model, group, *summary.nodeInfo);
    std::vector<block::Item> blockers;
    blockers.reserve(status.blockers.size());
    for (const Blocker& blocker : status.blockers) {
        blockers.push_back({Severity::Neutral, blocker.object, capitalised(blocker.reason)});
    }
    blocks.emplace_back(block::Section{"Why it is still up"});
    blocks.emplace_back(block::Paragraph{status.summary});
    if (!blockers.empty()) {
        blocks.emplace_back(block::Items{std::move(blockers)});
    }

    std::vector<const Pod*> pods;
    std::ranges::copy_if(summary.nodeInfo->pods, std::back_inserter(pods),
                         [&](const Pod* pod) { return ns.empty() || pod->ns == ns; });
    std::ranges::stable_sort(pods, {}, &Pod::isDaemon);
    std::vector<block::Item> items;
    for (const Pod* pod : pods) {
        const std::string requests =
            pod->requirements.requests.empty() ? "no requests" : roundedAmounts(pod->requirements.requests);
        items.push_back(
            {std::nullopt, pod->path(), fmt::format("{} · {}", capitalised(pod->holder.describe()), requests)});
    }
    addItems(blocks, ns.empty() ? "Pods" : "Pods in " + ns, std::move(items), 250);
    addLabelsAndTaints(blocks, node.labels, node.taints);
    blocks.emplace_back(block::Buttons{{{"Back to the group", backAction}}});
    return blocks;
}

} // namespace headroom
