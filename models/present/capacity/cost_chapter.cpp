#include "present/capacity/chapters.h"
#include "present/usage_output.h"

namespace headroom {
namespace {

paper::Grid accountGrid(const std::string& heading, const std::vector<Account>& accounts, const ReportOrder& order) {
    paper::Grid grid{
        {heading, "Per hour", "CPU used", "CPU requested", "Memory used", "Memory requested", "GPU load", "GPU memory"},
        {},
        1};
    for (const Account& each : accounts) {
        if (order.lists(each.ns)) {
            grid.lines.push_back({{each.type == Account::Type::Cluster ? "All nodes" : each.id(), costText(each.cost),
                                   usedText(each, resource::cpu), requestedText(each, resource::cpu),
                                   usedText(each, resource::memory), requestedText(each, resource::memory),
                                   gpuLoadText(each), each.gpu ? gpuMemoryText(*each.gpu) : gpuLoadText(each)}});
        }
    }
    return grid;
}

paper::Grid idleGrid(const CostSummary& costs, const ReportOrder& order) {
    paper::Grid grid{{"Paid for but idle", "Detail", "Per hour"}, {}, 2};
    for (const IdleItem& item : costs.idle) {
        if (order.lists(item.ns)) {
            grid.lines.push_back({{item.title, item.detail, costText(item.cost)}});
        }
    }
    return grid;
}

} // namespace

Parts costParts(const ReportOrder& order) {
    const CostSummary& costs = *order.view->costs;
    std::vector<Account> groups = costs.groups;
    groups.push_back(costs.total);
    Strings notes{"Costs are estimates for the nodes alone."};
    notes.insert(notes.end(), costs.priceNotes.begin(), costs.priceNotes.end());
    if (const auto& spare = costs.total.unrequested; spare && spare->known()) {
        notes.push_back("Room that no pod requests costs " + costText(*spare) + " an hour.");
    }
    Parts parts{paper::Prose{join(notes, " "), true}};
    for (const paper::Grid& grid :
         {idleGrid(costs, order), accountGrid("Group", groups, order), accountGrid("Hub user", costs.users, order),
          accountGrid("Dask cluster", costs.daskClusters, order),
          accountGrid("Other pods in", costs.namespaces, order)}) {
        if (!grid.lines.empty()) {
            parts.emplace_back(grid);
        }
    }
    return parts;
}

} // namespace headroom
