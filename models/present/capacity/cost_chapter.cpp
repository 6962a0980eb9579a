#include "present/capacity/chapters.h"
#include "present/usage_output.h"

namespace headroom {
namespace {

doc::Table accountTable(const std::string& heading, const std::vector<Account>& accounts, const ReportOrder& order) {
    auto table = doc::Table::withColumns(
        {heading, "Per hour", "CPU used", "CPU requested", "Memory used", "Memory requested", "GPU load", "GPU memory"},
        1);
    for (const Account& each : accounts) {
        if (order.lists(each.ns)) {
            table.addRow({each.type == Account::Type::Cluster ? "All nodes" : each.id(), costText(each.cost),
                          usedText(each, resource::cpu), requestedText(each, resource::cpu),
                          usedText(each, resource::memory), requestedText(each, resource::memory), gpuLoadText(each),
                          each.gpu ? gpuMemoryText(*each.gpu) : gpuLoadText(each)});
        }
    }
    return table;
}

doc::Table idleTable(const CostSummary& costs, const ReportOrder& order) {
    auto table = doc::Table::withColumns({"Paid for but idle", "Detail", "Per hour"}, 2);
    for (const IdleItem& item : costs.idle) {
        if (order.lists(item.ns)) {
            table.addRow({item.title, item.detail, costText(item.cost)});
        }
    }
    return table;
}

} // namespace

Document costParts(const ReportOrder& order) {
    const CostSummary& costs = *order.view->costs;
    std::vector<Account> groups = costs.groups;
    groups.push_back(costs.total);
    Strings notes{"Costs are estimates for the nodes alone."};
    notes.insert(notes.end(), costs.priceNotes.begin(), costs.priceNotes.end());
    if (const auto& spare = costs.total.unrequested; spare && spare->known()) {
        notes.push_back("Room that no pod requests costs " + costText(*spare) + " an hour.");
    }
    Document parts{doc::Paragraph{join(notes, " "), TextStyle::Muted}};
    for (const doc::Table& table :
         {idleTable(costs, order), accountTable("Group", groups, order), accountTable("Hub user", costs.users, order),
          accountTable("Dask cluster", costs.daskClusters, order),
          accountTable("Other pods in", costs.namespaces, order)}) {
        if (!table.rows.empty()) {
            parts.emplace_back(table);
        }
    }
    return parts;
}

} // namespace headroom
