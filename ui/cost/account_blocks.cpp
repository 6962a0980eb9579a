#include "ui/cost/account_blocks.h"

#include "present/profile_output.h"
#include "present/usage_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr double hoursPerMonth = 730;

std::string kindOf(const Account& account) {
    switch (account.type) {
    case Account::Type::HubUser: return "Hub user in " + account.ns;
    case Account::Type::DaskCluster:
        return "Dask cluster in " + account.ns + (account.owner.empty() ? "" : ", of " + account.owner);
    case Account::Type::Namespace: return "Neither notebooks nor Dask";
    default: return "Node group";
    }
}

void addCost(Blocks& blocks, const Account& account) {
    if (!account.cost.known()) {
        blocks.emplace_back(block::Paragraph{"Its cost is unknown.", TextStyle::Lead});
        return;
    }
    blocks.emplace_back(
        block::Paragraph{fmt::format("{} an hour, or ${} a month at this rate.", capitalised(costPhrase(account.cost)),
                                     fmt::group_digits(std::llround(account.cost.usd * hoursPerMonth))),
                         TextStyle::Lead});
    if (account.unrequested) {
        blocks.emplace_back(block::Paragraph{
            fmt::format("Room that no pod requests: {} an hour.", costText(*account.unrequested)), TextStyle::Muted});
    } else if (!account.isOfNodes()) {
        blocks.emplace_back(
            block::Paragraph{"A pod's share of its node is that of its largest request.", TextStyle::Muted});
    }
}

/// Both bars have one scale, so that they can be compared by eye.
void addResource(Blocks& blocks, const Account& account, std::string_view name, const std::string& title) {
    const auto amount = [&](const std::optional<Resources>& all) { return all ? (*all)[name].toDouble() : 0; };
    const double whole = std::max({amount(account.allocatable), amount(account.requested), amount(account.used)});
    blocks.emplace_back(block::Section{
        account.allocatable
            ? fmt::format("{}, of {} allocatable", title, resource::rounded(name, (*account.allocatable)[name]))
            : title});
    blocks.emplace_back(block::Bars{
        {{"Requested", requestedText(account, name), whole, amount(account.requested)},
         {"Measured use", account.used ? usedText(account, name) : "unknown", whole, 0, amount(account.used)}},
        false});
}

void addGpus(Blocks& blocks, const Account& account, const CostSummary& costs) {
    if (const auto& gpu = account.gpu) {
        const auto bytes = [](const std::optional<Quantity>& amount) { return amount.value_or(Quantity()).toDouble(); };
        blocks.emplace_back(
            block::Section{fmt::format("GPUs: {} measured by {}", counted(gpu->devices, "device"), costs.gpuSource)});
        blocks.emplace_back(
            block::Bars{{{gpu->devices > 1 ? "Mean load" : "Load", shareText(gpu->load), 1, 0, gpu->load},
                         {"Memory", gpuMemoryText(*gpu), bytes(gpu->memoryTotal), 0, bytes(gpu->memoryUsed)}},
                        false});
    } else if (account.hasGpus) {
        blocks.emplace_back(block::Section{"GPUs"});
        blocks.emplace_back(block::Paragraph{
            account.isOfNodes()
                ? "Their load is unknown: no DCGM exporter reports it."
                : "Their load is unknown: they are shared, or no DCGM exporter reports it for these pods.",
            TextStyle::Muted});
    }
}

} // namespace

Blocks accountBlocks(const Account& account, const CostSummary& costs) {
    Blocks blocks{block::Heading{account.name, kindOf(account) + " · " + membersText(account)}};
    if (account.members.value_or(0) == 0) {
        return blocks;
    }
    addCost(blocks, account);
    addResource(blocks, account, resource::cpu, "CPU");
    addResource(blocks, account, resource::memory, "Memory");
    if (account.used && account.unmeasured > 0) {
        blocks.emplace_back(
            block::Paragraph{fmt::format("The use leaves out {}, on which the metrics API has nothing.",
                                         counted(account.unmeasured, account.isOfNodes() ? "node" : "pod")),
                             TextStyle::Small});
    }
    addGpus(blocks, account, costs);
    return blocks;
}

} // namespace headroom
