#include "ledger/spending.h"

#include "formats/local_time.h"

namespace headroom {
namespace {

constexpr std::chrono::days longestByHour{2};
// With less, a missing weekend or weekday would pass for a trend.
constexpr double leastObservedShare = 0.8;

using RowRole = SpendRow::Role;

std::vector<Spending::Bin> binsOf(const Period& period, const Coverage& coverage) {
    std::vector<Spending::Bin> bins;
    for (Time start = period.start; start < period.end; start = bins.back().end) {
        const Time nextHour = start + std::chrono::hours(1) - (start - startOfDay(start)) % std::chrono::hours(1);
        const Interval bin{start, std::min({startOfDay(start, 1),
                                            period.length() > longestByHour ? period.end : nextHour, period.end})};
        bins.push_back({bin, coverage.observedIn(bin)});
    }
    return bins;
}

SpendRow rowFor(const Payer& payer, const SpendQuery& query) {
    using enum Payer::Kind;
    constexpr std::array roles{RowRole::Servers, RowRole::Dask, RowRole::Placeholders, RowRole::Others,
                               RowRole::Unseen,  RowRole::Idle, RowRole::Unrequested};
    SpendRow rest{roles.at(static_cast<std::size_t>(payer.kind))};
    if (query.by == Breakdown::Group) {
        return {RowRole::Named, "", payer.group};
    }
    if (!payer.isOfPods()) {
        return rest;
    }
    if (!query.ns.empty() && payer.ns != query.ns) {
        return {RowRole::Elsewhere};
    }
    const auto namedIf = [&](bool isMeant, const std::string& name, const std::string& owner = "") {
        return isMeant ? SpendRow{RowRole::Named, payer.ns, name, owner} : rest;
    };
    switch (query.by) {
    case Breakdown::User: return namedIf(payer.kind == Server, payer.name);
    case Breakdown::Profile: return namedIf(!payer.profile.empty(), payer.profile);
    case Breakdown::DaskCluster: return namedIf(payer.kind == Dask, payer.name, payer.user);
    case Breakdown::OtherPods: return namedIf(payer.kind == Other || payer.kind == Placeholder, payer.ns);
    case Breakdown::Label: break;
    default: return namedIf(true, payer.ns);
    }
    const std::string* value = findPodLabel(payer.labels, query.label);
    return value && !value->empty() ? SpendRow{RowRole::Named, "", *value} : SpendRow{RowRole::Unlabelled};
}

} // namespace

Spend& Spend::operator+=(const Spend& other) {
    usd += other.usd;
    hours += other.hours;
    unpricedHours += other.unpricedHours;
    isOverstated = isOverstated || other.isOverstated;
    return *this;
}

std::string SpendRow::title() const {
    constexpr auto titles =
        enumNames<Role>("", "Hub servers", "Dask clusters", "Placeholders", "Other pods", "Without the label",
                        "Other namespaces", "Pods that were not seen", "Idle nodes", "Unrequested room");
    return role == Role::Named ? name : std::string(titles.of(role));
}

SpendRows Spending::rows(const SpendQuery& query) const {
    SpendRows all;
    std::map<std::tuple<RowRole, std::string, std::string>, std::size_t> positions;
    std::vector<std::size_t> rowOf;
    rowOf.reserve(payers.size());
    for (std::size_t payer = 0; payer < payers.size(); ++payer) {
        SpendRow row = rowFor(payers[payer], query);
        const auto [entry, isNew] = positions.try_emplace({row.role, row.ns, row.name}, all.size());
        if (isNew) {
            all.emplace_back(row).usdByBin.resize(bins.size());
        }
        SpendRow& own = all[rowOf.emplace_back(entry->second)];
        own.spend += byPayer[payer];
        own.owner = std::max(own.owner, row.owner);
    }
    std::ranges::for_each(entries, [&](const Entry& each) { all[rowOf[each.payer]].usdByBin[each.bin] += each.usd; });
    std::erase_if(all, [](const SpendRow& row) { return row.spend.hours.node == 0 && row.spend.hours.gpu == 0; });
    std::ranges::sort(all, {}, [](const SpendRow& row) {
        return std::tuple<RowRole, double, double, const std::string&, const std::string&>(
            row.role, -row.spend.usd, -row.spend.hours.node, row.ns, row.name);
    });
    return all;
}

std::int64_t Spending::users(const std::string& ns) const {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Entry& entry : entries) {
        if (const Payer& payer = payers[entry.payer];
            payer.kind == Payer::Kind::Server && (ns.empty() || payer.ns == ns)) {
            seen.emplace(payer.ns, payer.name);
        }
    }
    return std::ssize(seen);
}

Result<Spending> readSpending(const ChargeStore& store, const Period& period, const PriceSources& prices, Time now) {
    const auto detail = period.length() > longestByHour ? ChargeStore::Detail::Days : ChargeStore::Detail::Hours;
    return store.read(period, detail).map([&](Charges charges) {
        Spending spending{.period = period,
                          .observed = charges.coverage.observedIn(period),
                          .fromPrometheus = charges.coverage.observedIn(period, Observer::Prometheus),
                          .bins = binsOf(period, charges.coverage),
                          .payers = std::move(charges.payers)};
        const PriceBook book(prices.own);
        std::set<Machine> machines;
        for (const Payer& payer : spending.payers) {
            if (!machines.insert(payer.machine).second) {
                continue;
            }
            charges.prices.complete(payer.machine, book, prices.overrides, now);
            if (charges.prices.at(payer.machine, period.start) !=
                charges.prices.at(payer.machine, period.end - Seconds(1))) {
                appendUnique(spending.repriced, payer.machine.type);
            }
        }
        spending.byPayer.resize(spending.payers.size());
        spending.entries.reserve(charges.entries.size());
        for (const Charges::Entry& entry : charges.entries) {
            const DatedPrice* price = charges.prices.at(spending.payers[entry.payer].machine, entry.time);
            const Spend spend{price ? price->usdPerHour * entry.hours.node : 0, entry.hours,
                              price ? 0 : entry.hours.node, price && price->isUpperBound};
            const auto bin = std::ranges::upper_bound(spending.bins, entry.time, {}, &Interval::end);
            bin->usd += spend.usd;
            spending.byPayer[entry.payer] += spend;
            spending.total += spend;
            spending.entries.push_back({static_cast<std::size_t>(bin - spending.bins.begin()), entry.payer, spend.usd});
        }
        return spending;
    });
}

std::optional<double> changeBetween(const Spending& before, const Spending& after) {
    const auto isSound = [](const Spending& each) {
        return each.observedShare() >= leastObservedShare && each.total.unpricedHours <= each.total.hours.node / 100;
    };
    if (!isSound(before) || !isSound(after) || before.total.usd <= 0) {
        return std::nullopt;
    }
    return after.total.usd / after.observedShare() / (before.total.usd / before.observedShare()) - 1;
}

} // namespace headroom
