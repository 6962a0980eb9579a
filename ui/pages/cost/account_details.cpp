#include "ui/pages/cost/account_details.h"

#include "present/profile_output.h"
#include "present/usage_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string kindOf(const Account& account) {
    switch (account.type) {
    case Account::Type::HubUser: return "Hub user in " + account.ns;
    case Account::Type::DaskCluster:
        return "Dask cluster in " + account.ns + (account.owner.empty() ? "" : ", of " + account.owner);
    case Account::Type::Namespace: return "Neither notebooks nor Dask";
    default: return "Node group";
    }
}

void addCost(Document& document, const Account& account) {
    if (!account.cost.known()) {
        document.emplace_back(doc::Paragraph{"Its cost is unknown.", TextStyle::Lead});
        return;
    }
    document.emplace_back(
        doc::Paragraph{fmt::format("{} an hour, or ${} a month at this rate.", capitalised(costPhrase(account.cost)),
                                   fmt::group_digits(std::llround(account.cost.usd * hoursPerMonth))),
                       TextStyle::Lead});
    if (account.unrequested) {
        document.emplace_back(doc::Paragraph{
            fmt::format("Room that no pod requests: {} an hour.", costText(*account.unrequested)), TextStyle::Muted});
    } else if (!account.isOfNodes()) {
        document.emplace_back(doc::Paragraph{"Each pod pays for the part of its node that it takes: of the CPU, the "
                                             "memory or the GPUs, whichever part is largest.",
                                             TextStyle::Muted});
    }
}

/// Both bars have one scale, so that they can be compared by eye.
void addResource(Document& document, const Account& account, std::string_view name, const std::string& title) {
    const auto amount = [&](const std::optional<Resources>& all) { return all ? (*all)[name].toDouble() : 0; };
    const double whole = std::max({amount(account.allocatable), amount(account.requested), amount(account.used)});
    document.emplace_back(doc::Section{
        account.allocatable
            ? fmt::format("{}, of {} allocatable", title, resource::rounded(name, (*account.allocatable)[name]))
            : title});
    document.emplace_back(doc::Bars{
        {{"Requested", requestedText(account, name), whole, amount(account.requested)},
         {"Measured use", account.used ? usedText(account, name) : "unknown", whole, 0, amount(account.used)}},
        false});
}

void addGpus(Document& document, const Account& account, const CostSummary& costs) {
    if (const auto& gpu = account.gpu) {
        const auto bytes = [](const std::optional<Quantity>& amount) { return amount.value_or(Quantity()).toDouble(); };
        document.emplace_back(
            doc::Section{fmt::format("GPUs: {} measured by {}", counted(gpu->devices, "device"), costs.gpuSource)});
        document.emplace_back(
            doc::Bars{{{gpu->devices > 1 ? "Mean load" : "Load", shareText(gpu->load), 1, 0, gpu->load},
                       {"Memory", gpuMemoryText(*gpu), bytes(gpu->memoryTotal), 0, bytes(gpu->memoryUsed)}},
                      false});
    } else if (account.hasGpus) {
        document.emplace_back(doc::Section{"GPUs"});
        document.emplace_back(doc::Paragraph{
            account.isOfNodes()
                ? "Their load is unknown: no DCGM exporter reports it."
                : "Their load is unknown: they are shared, or no DCGM exporter reports it for these pods.",
            TextStyle::Muted});
    }
}

} // namespace

Document accountDetails(const Account& account, const CostSummary& costs) {
    Document document{doc::Heading{account.name, kindOf(account) + " · " + membersText(account)}};
    if (account.members.value_or(0) == 0) {
        return document;
    }
    addCost(document, account);
    addResource(document, account, resource::cpu, "CPU");
    addResource(document, account, resource::memory, "Memory");
    if (account.used && account.unmeasured > 0) {
        document.emplace_back(
            doc::Paragraph{fmt::format("The use leaves out {}, on which the metrics API has nothing.",
                                       counted(account.unmeasured, account.isOfNodes() ? "node" : "pod")),
                           TextStyle::Small});
    }
    addGpus(document, account, costs);
    return document;
}

} // namespace headroom
