#include "present/node_output.h"

#include "explain/removal.h"
#include "present/json_parts.h"
#include "present/text_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

struct ListedNode {
    const Node* node = nullptr;
    const NodeSummary* summary = nullptr;
    std::string group;
    std::optional<Seconds> age;
    ScaleDownText stillUp;
};

std::vector<ListedNode> listedNodes(const Analysis& analysis) {
    std::vector<ListedNode> nodes;
    for (const GroupSummary& group : analysis.groups) {
        for (const NodeSummary& summary : group.nodes) {
            const Node& node = *summary.nodeInfo->node;

            nodes.push_back({&node, &summary, group.group->name,
                             node.created ? std::optional(analysis.snapshot().ageOf(node)) : std::nullopt,
                             explain(whyStillUp(analysis.model, *group.group, *summary.nodeInfo))});
        }
    }
    return nodes;
}

Json listedNodeJson(const ListedNode& each) {
    const Allocation& allocation = each.summary->allocation;
    const auto blockerJson = [](const BlockerText& blocker) {
        return Json{{"object", blocker.object}, {"reason", blocker.reason}};
    };
    return {{"name", each.node->name},
            {"group", each.group},
            {"state", lowered(each.summary->state.word)},
            {"instanceType", textOrNull(each.node->instanceType())},
            {"ageSeconds", each.age ? Json(each.age->count()) : Json()},
            {"allocatable", amountsJson(allocation.allocatable)},
            {"requested", allocation.requested ? amountsJson(*allocation.requested) : Json()},
            {"summary", each.stillUp.summary},
            {"blockers", listOf(each.stillUp.blockers, blockerJson)}};
}

} // namespace

Json nodesJson(const Analysis& analysis) {
    return document(analysis, "nodes", listOf(listedNodes(analysis), listedNodeJson));
}

std::string nodesText(const Analysis& analysis) {
    std::vector<Strings> rows{{"NODE", "GROUP", "STATE", "AGE", "CPU", "MEMORY", "PODS"}};
    std::string reasons;
    for (const ListedNode& each : listedNodes(analysis)) {
        const std::optional allocation = each.summary->allocation;
        rows.push_back({each.node->name, each.group, each.summary->state.word,
                        each.age ? formatDuration(*each.age) : unknownFigure, usageText(allocation, resource::cpu),
                        usageText(allocation, resource::memory), usageText(allocation, resource::pods)});
        reasons += "\n" + each.node->name + "\n" + paragraph(each.stillUp.summary);
        for (const auto& [object, reason] : each.stillUp.blockers) {
            reasons += paragraph(fmt::format("- {}: {}", object, reason));
        }
    }
    return rows.size() == 1 ? "No nodes were found.\n" : table(rows) + reasons;
}

} // namespace headroom
