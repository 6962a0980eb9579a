#include "present/capacity/chapters.h"
#include "present/cost/account_cells.h"
#include "present/cost/spend_output.h"
#include "present/cost/spend_parts.h"
#include "present/usage_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

doc::Table accountTable(const std::string& heading, const std::vector<Account>& accounts, const ReportOrder& order) {
    auto table = doc::Table::withColumns(
        {heading, "Per hour", "CPU used", "CPU requested", "Memory used", "Memory requested", "GPU load", "GPU memory"},
        1);
    for (const Account& each : accounts) {
        if (order.lists(each.ns)) {
            table.addCells({{each.type == Account::Type::Cluster ? "All nodes" : each.id()},
                            hourlyCell(each.cost),
                            usedCell(each, resource::cpu),
                            requestedCell(each, resource::cpu),
                            usedCell(each, resource::memory),
                            requestedCell(each, resource::memory),
                            gpuLoadCell(each),
                            gpuMemoryCell(each)});
        }
    }
    return table;
}

doc::Table idleTable(const CostSummary& costs, const ReportOrder& order) {
    auto table = doc::Table::withColumns({"Paid for but idle", "Detail", "Per hour"}, 2);
    for (const IdleItem& item : costs.idle) {
        if (order.lists(item.ns)) {
            table.addCells({{item.title}, {item.detail}, hourlyCell(item.cost)});
        }
    }
    return table;
}

/// On paper, a long table ends with one row for the cheapest of its named rows.
SpendRows shortened(SpendRows rows) {
    constexpr std::ptrdiff_t most = 25;
    const auto end = std::ranges::find_if(rows, [](const SpendRow& row) { return row.role != SpendRow::Role::Named; });
    if (end - rows.begin() > most + 1) {
        SpendRow rest{.name = fmt::format("{} more", end - rows.begin() - most)};
        std::for_each(rows.begin() + most, end, [&](const SpendRow& row) { rest.spend += row.spend; });
        rows.insert(rows.erase(rows.begin() + most, end), std::move(rest));
    }
    return rows;
}

Document periodParts(const ReportOrder& order, const CostReview& review) {
    const Spending& spending = review.spending;
    Strings notes = spendNotes(review, order.ns);
    notes.push_back(labelCaveat(spending, order.label));
    Document parts{doc::Section{capitalised(spending.period.title())},
                   doc::Paragraph{std::string(trimmed(join(notes, " "))), TextStyle::Muted}};
    for (const auto& [heading, rows] : breakdownsOf(spending, order.ns, order.label)) {
        SpendRows all = order.format == ReportFormat::Csv ? rows : shortened(rows);
        if (order.format != ReportFormat::Csv) {
            all.push_back({.name = "Total", .spend = spending.total});
        }
        parts.emplace_back(spendTable(heading, all));
    }
    auto savings = doc::Table::withColumns({"Saving", "Detail", "Cost"}, 2);
    for (const Saving& saving : review.savings) {
        const SavingWords words = wordsFor(saving);
        savings.addCells(
            {{words.title}, {words.evidence}, dollarsCell({.usd = saving.usd, .isOverstated = saving.isOverstated})});
    }
    if (!savings.rows.empty()) {
        parts.emplace_back(std::move(savings));
    }
    parts.emplace_back(doc::Section{"The present hour"});
    return parts;
}

} // namespace

Document costParts(const ReportOrder& order, const Past& past) {
    const CostSummary& costs = *order.view->costs;
    std::vector<Account> groups = costs.groups;
    groups.push_back(costs.total);
    Strings notes{"Costs are estimates for the nodes alone."};
    notes.insert(notes.end(), costs.priceNotes.begin(), costs.priceNotes.end());
    if (const auto& spare = costs.total.unrequested; spare && spare->known()) {
        notes.push_back("Room that no pod requests costs " + costText(*spare) + " an hour.");
    }
    Document parts = order.database.empty() ? Document() : periodParts(order, past.costs);
    parts.emplace_back(doc::Paragraph{join(notes, " "), TextStyle::Muted});
    for (const doc::Table& table :
         {idleTable(costs, order), accountTable("Group now", groups, order),
          accountTable("Hub user now", costs.users, order), accountTable("Dask cluster now", costs.daskClusters, order),
          accountTable("Other pods in", costs.namespaces, order)}) {
        if (!table.rows.empty()) {
            parts.emplace_back(table);
        }
    }
    return parts;
}

} // namespace headroom
