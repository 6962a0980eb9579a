#include "ui/pages/cost/cost_rows.h"

#include "present/cost/account_cells.h"
#include "present/cost/spend_output.h"
#include "present/cost/spend_parts.h"
#include "present/usage_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostSavings = 6;

/// With the other's data, and `subtext` under it.
doc::Cell joined(doc::Cell cell, const doc::Cell& other, std::string subtext) {
    cell.subtext = std::move(subtext);
    cell.data.insert(cell.data.end(), other.data.begin(), other.data.end());
    return cell;
}

doc::Cell useCell(const Account& account, std::string_view name) {
    const doc::Cell requested = requestedCell(account, name);
    return joined(usedCell(account, name), requested, account.members == 0 ? "" : requested.text + " requested");
}

std::string_view meaningOf(SpendRow::Role role) {
    switch (role) {
    case SpendRow::Role::Idle: return "Nodes that ran nothing but DaemonSets.";
    case SpendRow::Role::Unrequested: return "The part of nodes in use that no pod requested.";
    case SpendRow::Role::Unseen: return "The rest of nodes whose pods could not all be listed.";
    default: return "";
    }
}

} // namespace

const std::vector<CostTab>& costTabs() {
    static const std::vector<CostTab> all{
        {"Node groups", Breakdown::Group, &CostSummary::groups, "There are no nodes."},
        {"Hub users", Breakdown::User, &CostSummary::users, "No hub user has a server on a node."},
        {"Dask clusters", Breakdown::DaskCluster, &CostSummary::daskClusters, "No Dask cluster has a pod on a node."},
        {"Other pods", Breakdown::OtherPods, &CostSummary::namespaces, "No other pod is on a node."},
        {"Namespaces", Breakdown::Namespace, nullptr},
        {"Profiles", Breakdown::Profile, nullptr},
        {"Label", Breakdown::Label, nullptr}};
    return all;
}

std::vector<doc::Column> costColumns(bool isPeriod) {
    if (isPeriod) {
        return {{"Name", 30},
                {"Cost", 18, true},
                {"Node-hours", 16, true},
                {"GPU-hours held", 19, true},
                {"Busy", 12, true}};
    }
    return {{"Name", 23},
            {"Per hour", 14, true},
            {"CPU used", 20, true},
            {"Memory used", 25, true},
            {"GPU load", 20, true}};
}

doc::Row rowOf(const Account& account) {
    const doc::Cell memory = gpuMemoryCell(account);
    return {account.id(),
            {{account.name, membersText(account) + (account.owner.empty() ? "" : " · " + account.owner)},
             hourlyCell(account.cost),
             useCell(account, resource::cpu),
             useCell(account, resource::memory),
             joined(gpuLoadCell(account), memory, account.gpu && account.gpu->memoryUsed ? memory.text : "")},
            account.ns};
}

doc::Row rowOf(const SpendRow& row, const Spend& total) {
    std::vector<doc::Cell> cells = spendCells(row.spend);
    cells[0].share = total.usd > 0 ? std::optional(row.spend.usd / total.usd) : std::nullopt;
    const std::string place = row.ns == row.name ? "" : row.ns;
    cells.insert(cells.begin(), {row.title(), place + (row.owner.empty() ? "" : " · " + row.owner)});
    return {row.id(), std::move(cells)};
}

Document spendDetails(const SpendRow& row, const Spending& spending) {
    Document document{doc::Heading{row.title(), capitalised(spending.period.title())}};
    if (!row.spend.isPriced() || spending.total.usd <= 0) {
        document.emplace_back(doc::Paragraph{"Its nodes have no price.", TextStyle::Lead});
        return document;
    }
    document.emplace_back(
        doc::Paragraph{fmt::format("{}, which is {} of the total. {}", spendText(row.spend),
                                   shareText(row.spend.usd / spending.total.usd), meaningOf(row.role)),
                       TextStyle::Lead});
    doc::SpendChart chart = spendChart(spending, {row});
    chart.height = 70;
    document.emplace_back(std::move(chart));
    return document;
}

Document reviewDetails(const CostReview& review, const std::string& label, const std::string& ns) {
    Document document;
    std::vector<doc::Item> savings;
    CostReview listed{.savings = review.savings};
    listed.narrowTo(ns);
    for (const Saving& saving : listed.savings | std::views::take(mostSavings)) {
        const SavingWords words = wordsFor(saving);
        const std::string amount = spendText({.usd = saving.usd, .isOverstated = saving.isOverstated});
        savings.push_back({std::nullopt, fmt::format("{} · {}", amount, words.title), words.evidence});
    }
    addItems(document, "The largest savings", std::move(savings));
    document.emplace_back(doc::Section{"What the figures rest on"});
    document.emplace_back(doc::Paragraph{join(spendNotes(review, ns), " ") + " " + labelCaveat(review.spending, label),
                                         TextStyle::Small});
    document.emplace_back(doc::Buttons{{{"Set prices…", command::EditPrices{}}}});
    return document;
}

} // namespace headroom
