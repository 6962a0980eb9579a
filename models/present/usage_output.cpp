#include "present/usage_output.h"

#include "core/enum_names.h"
#include "present/json_parts.h"
#include "present/namespace_filter.h"
#include "present/profile_output.h"
#include "present/terminal_text.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto idleNames = enumNames<IdleItem::Type>("gpu", "dask-cluster", "node");

template <class Item>
std::vector<Item> within(std::vector<Item> items, const std::string& ns) {
    std::erase_if(items, [&](const Item& item) { return !passesFilter(item.ns, ns); });
    return items;
}

/// With a part left out and another overstated, it is a bound of neither kind.
std::size_t boundOf(const Cost& cost) {
    return (cost.isPartial() ? 2 : 0) + (cost.isOverstated ? 1 : 0);
}

Json amountsJson(const std::optional<Resources>& amounts) {
    return amounts ? Json{{"cpuCores", (*amounts)[resource::cpu].toDouble()},
                          {"memoryBytes", (*amounts)[resource::memory].units()}}
                   : Json();
}

Json gpuJson(const Account& account) {
    if (!account.hasGpus && !account.gpu) {
        return {};
    }
    const GpuUsage use = account.gpu.value_or(GpuUsage());
    const auto bytes = [](const std::optional<Quantity>& amount) { return amount ? Json(amount->units()) : Json(); };
    return {{"measured", use.devices},
            {"load", account.gpu ? roundedJson(use.load) : Json()},
            {"memoryUsedBytes", bytes(use.memoryUsed)},
            {"memoryTotalBytes", bytes(use.memoryTotal)}};
}

Json accountJson(const Account& account) {
    Json json{{"name", account.name},
              {account.isOfNodes() ? "nodes" : "pods", orNull(account.members)},
              {"usdPerHour", roundedJson(account.cost.known())},
              {"costComplete", account.cost.unpriced == 0},
              {"costUpperBound", account.cost.isOverstated},
              {"requested", amountsJson(account.requested)},
              {"used", amountsJson(account.used)},
              {"usedComplete", account.members && account.unmeasured == 0},
              {"gpu", gpuJson(account)}};
    if (account.isOfNodes()) {
        json["allocatable"] = amountsJson(account.allocatable);
        json["unrequestedUsdPerHour"] = roundedJson(account.unrequested ? account.unrequested->known() : std::nullopt);
    } else {
        json["namespace"] = account.ns;
    }
    if (account.type == Account::Type::DaskCluster) {
        json["owner"] = textOrNull(account.owner);
    }
    return json;
}

Json idleJson(const IdleItem& item) {
    return {{"kind", idleNames.of(item.type)},
            {"namespace", textOrNull(item.ns)},
            {"name", item.name},
            {"usdPerHour", roundedJson(item.cost.known())},
            {"costComplete", item.cost.unpriced == 0},
            {"costUpperBound", item.cost.isOverstated},
            {"idleSeconds", item.idleFor ? Json(item.idleFor->count()) : Json()},
            {"summary", item.detail}};
}

Json priceListJson(const PriceList& list) {
    return {{"source", list.cloud.empty() ? "own" : list.cloud},
            {"region", textOrNull(list.region)},
            {"date", textOrNull(list.date)},
            {"nodes", list.nodes}};
}

std::string accountsText(const std::string& heading, const std::vector<Account>& accounts) {
    if (accounts.empty()) {
        return "";
    }
    std::vector<Strings> rows{{heading, accounts[0].isOfNodes() ? "NODES" : "PODS", "PER HOUR", "CPU USED", "REQUESTED",
                               "MEMORY USED", "REQUESTED", "GPU LOAD", "GPU MEMORY"}};
    for (const Account& each : accounts) {
        rows.push_back({each.type == Account::Type::Cluster ? "(all)" : each.id(), figureOf(each.members),
                        costText(each.cost), usedText(each, resource::cpu), requestedText(each, resource::cpu),
                        usedText(each, resource::memory), requestedText(each, resource::memory), gpuLoadText(each),
                        each.gpu ? gpuMemoryText(*each.gpu) : gpuLoadText(each)});
    }
    return table(std::move(rows)) + "\n";
}

} // namespace

Json costsJson(const Analysis& analysis, const CostSummary& costs, const std::string& ns) {
    Json json = document(analysis, "groups", listOf(costs.groups, accountJson));
    json.update({{"total", accountJson(costs.total)},
                 {"users", listOf(within(costs.users, ns), accountJson)},
                 {"daskClusters", listOf(within(costs.daskClusters, ns), accountJson)},
                 {"otherPods", listOf(within(costs.namespaces, ns), accountJson)},
                 {"idle", listOf(within(costs.idle, ns), idleJson)},
                 {"priceLists", listOf(costs.priceLists, priceListJson)},
                 {"priceNotes", costs.priceNotes},
                 {"unmeasured", costs.usageGaps}});
    return json;
}

std::string costsText(const CostSummary& costs, const std::string& ns) {
    std::vector<Account> groups = costs.groups;
    groups.push_back(costs.total);
    std::string text = accountsText("GROUP", groups) + accountsText("HUB USER", within(costs.users, ns)) +
                       accountsText("DASK CLUSTER", within(costs.daskClusters, ns)) +
                       accountsText("OTHER PODS IN", within(costs.namespaces, ns));
    const std::vector<IdleItem> idle = within(costs.idle, ns);
    text += idle.empty() ? "Nothing is known to be idle.\n" : "Paid for but idle, per hour:\n";
    for (const IdleItem& item : idle) {
        text += paragraph(fmt::format("{}  {}. {}", costText(item.cost), item.title, item.detail));
    }
    text += "\nCosts are estimates for the nodes alone.\n";
    for (const Strings* notes : {&costs.priceNotes, &costs.usageGaps}) {
        std::ranges::for_each(*notes, [&](const std::string& note) { text += paragraph(note); });
    }
    return text;
}

std::string costPhrase(const Cost& cost) {
    const char* bound = cost.isPartial() ? "at least " : "at most ";
    return (cost.isPartial() == cost.isOverstated ? "about " : bound) + costText(Cost::of(cost.usd));
}

std::string costText(const Cost& cost) {
    return cost.known() ? boundMark(cost) + (cost.usd < 0.0005 ? "$0.00" : priceText(cost.usd)) : unknownFigure;
}

std::string boundName(const Cost& cost) {
    constexpr std::array names{"estimate", "upper bound", "lower bound", "rough"};
    return cost.known() ? names.at(boundOf(cost)) : "";
}

std::string boundMark(const Cost& cost) {
    constexpr std::array marks{"", "≤ ", "≥ ", "≈ "};
    return marks.at(boundOf(cost));
}

std::string usedText(const Account& account, std::string_view name) {
    if (!account.used) {
        return account.members == 0 ? notApplicable : unknownFigure;
    }
    return (account.unmeasured > 0 ? "≥ " : "") + resource::rounded(name, (*account.used)[name]);
}

std::string requestedText(const Account& account, std::string_view name) {
    if (account.members == 0) {
        return notApplicable;
    }
    return account.requested ? resource::rounded(name, (*account.requested)[name]) : unknownFigure;
}

std::string gpuLoadText(const Account& account) {
    if (account.gpu) {
        return shareText(account.gpu->load);
    }
    return account.hasGpus || !account.members ? unknownFigure : notApplicable;
}

std::string gpuMemoryText(const GpuUsage& use) {
    return use.memoryUsed && use.memoryTotal
               ? resource::roundedShare(resource::memory, *use.memoryUsed, *use.memoryTotal)
               : unknownFigure;
}

std::string membersText(const Account& account) {
    return account.members ? counted(*account.members, account.isOfNodes() ? "node" : "pod") : "Nodes cannot be seen";
}

} // namespace headroom
