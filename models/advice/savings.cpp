#include "advice/savings.h"

#include <ranges>

namespace headroom {
namespace {

constexpr double leastSavingShare = 0.01;
constexpr std::size_t mostHolders = 3;

struct GroupWaste {
    Spend all;
    std::map<Payer::Kind, Spend> byKind;
    double idleGpuUsd = 0;
    std::map<std::string, double> idleGpuHours; ///< By holder.

    void add(const Payer& payer, const Spend& spend) {
        all += spend;
        byKind[payer.kind] += spend;
        if (const double idle = spend.hours.measuredGpu - spend.hours.busyGpu; idle > 0) {
            idleGpuUsd += spend.usd * idle / spend.hours.gpu;
            idleGpuHours[payer.name.empty() ? "pods in " + payer.ns : payer.name] += idle;
        }
    }

    Strings mostIdleHolders() const {
        Strings names;
        std::ranges::copy(std::views::keys(idleGpuHours), std::back_inserter(names));
        std::ranges::stable_sort(names, std::greater(),
                                 [this](const std::string& name) { return idleGpuHours.at(name); });
        names.resize(std::min(names.size(), mostHolders));
        return names;
    }
};

void addWaste(std::vector<Saving>& savings, const Spending& spending, const ClusterModel& model) {
    std::map<std::string, GroupWaste> groups;
    for (std::size_t payer = 0; payer < spending.payers.size(); ++payer) {
        groups[spending.payers[payer].group].add(spending.payers[payer], spending.byPayer[payer]);
    }
    for (auto& [name, waste] : groups) {
        const GroupInfo* group = model.group(name);
        for (const auto& [kind, payer] : {std::pair(Saving::Kind::IdleNodes, Payer::Kind::Idle),
                                          {Saving::Kind::Room, Payer::Kind::Unrequested},
                                          {Saving::Kind::Placeholders, Payer::Kind::Placeholder}}) {
            const Spend& spend = waste.byKind[payer];
            savings.push_back({kind, name, "", spend.usd, spend.isOverstated, spend.hours.node, waste.all.hours.node,
                               group ? group->min : std::nullopt});
        }
        const Hours& hours = waste.all.hours;
        savings.push_back({Saving::Kind::IdleGpus, name, "", waste.idleGpuUsd, waste.all.isOverstated,
                           hours.measuredGpu - hours.busyGpu, hours.measuredGpu, std::nullopt,
                           waste.mostIdleHolders()});
    }
}

/// A server that several profiles could have made is sized with each of them, but its saving is made only once.
void shareAmongProfiles(std::vector<Saving>& savings) {
    std::map<std::string_view, int> claims;
    for (const Saving& saving : savings) {
        std::ranges::for_each(saving.sizing.value().servers, [&](const Sizing::Server& each) { ++claims[each.id]; });
    }
    for (Saving& saving : savings) {
        const std::vector<Sizing::Server>& servers = saving.sizing.value().servers;
        double own = 0;
        std::ranges::for_each(servers, [&](const Sizing::Server& each) { own += 1.0 / claims[each.id]; });
        const double share = own / static_cast<double>(servers.size());
        saving.usd *= share;
        saving.hours *= share;
    }
}

std::vector<Saving> sizeSavings(const PastUse& use, const ClusterView& view) {
    std::vector<Saving> savings;
    for (const auto& [ns, hub] : use.servers.empty() ? HubsSettings() : view.starts->hubs) {
        for (const ProfilePod& made : hub->profiles) {
            Sizing sizing = sizeFromUse(made, use, view.analysis->model);
            if (const std::optional<SuggestedSize> size = sizing.suggestion) {
                savings.push_back({.kind = Saving::Kind::Size,
                                   .name = sizing.title(),
                                   .ns = ns,
                                   .usd = size->usdSaved.value_or(0),
                                   .isOverstated = size->isOverstated,
                                   .hours = size->nodeHoursSaved,
                                   .sizing = std::move(sizing)});
            }
        }
    }
    shareAmongProfiles(savings);
    return savings;
}

Strings typesWithoutNodes(const PriceOverrides& overrides, const std::vector<Payer>& payers) {
    Strings types;
    for (const Prices& given : std::views::values(overrides)) {
        for (const auto* list : {&given.onDemand, &given.spot}) {
            std::ranges::for_each(std::views::keys(*list), [&](const std::string& type) { appendUnique(types, type); });
        }
    }
    for (std::size_t next = 0; next < payers.size() && !types.empty(); ++next) {
        std::erase(types, lowered(payers[next].machine.type));
    }
    return types;
}

} // namespace

std::vector<Saving> findSavings(const Spending& spending, const PastUse& use, const ClusterView& view) {
    std::vector<Saving> savings;
    addWaste(savings, spending, view.analysis->model);
    std::ranges::move(sizeSavings(use, view), std::back_inserter(savings));
    std::erase_if(savings, [&](const Saving& each) { return each.usd <= spending.total.usd * leastSavingShare; });
    std::ranges::stable_sort(savings, std::greater(), &Saving::usd);
    return savings;
}

void CostReview::narrowTo(const std::string& ns) {
    std::erase_if(savings, [&](const Saving& each) {
        return !ns.empty() && (each.kind == Saving::Kind::IdleGpus || (!each.ns.empty() && each.ns != ns));
    });
}

CostReview reviewCosts(const std::string& database, const Period& period, const PriceSources& prices,
                       const ClusterView& view, const std::function<void(Payer&)>& rename) {
    CostReview review;
    const auto note = [&](auto result) {
        if (!result) {
            // The cause names a folder of this computer.
            appendUnique(review.faults,
                         "The costs cannot be read in full." + (rename ? "" : " " + result.error().message));
        }
        return result;
    };
    const ChargeStore store(database);
    review.spending = note(readSpending(store, period, prices, view.now)).value_or(Spending{period});
    review.previous =
        note(readSpending(store, period.previous(), prices, view.now)).value_or(Spending{period.previous()});
    std::ignore = note(database.empty() ? Result<void>() : store.checkWhole(period.previous().start));
    if (const Strings unused = typesWithoutNodes(prices.overrides, review.spending.payers); !unused.empty()) {
        review.faults.push_back("A price was given for " + listed(unused) +
                                ", but no node of this period has that type.");
    }
    if (rename) {
        std::ranges::for_each(review.spending.payers, rename);
    }
    const PastUse use =
        view.starts->hubs.empty() ? PastUse() : note(UseStore(database).read(period)).value_or(PastUse());
    review.savings = findSavings(review.spending, use, view);
    return review;
}

} // namespace headroom
