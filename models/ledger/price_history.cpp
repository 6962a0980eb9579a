#include "ledger/price_history.h"

#include "formats/local_time.h"

namespace headroom {

void PriceHistory::set(const Machine& machine, const DatedPrice& price) {
    std::vector<DatedPrice>& prices = m_prices[machine];
    std::erase_if(prices, [&](const DatedPrice& each) { return each.since >= price.since; });
    prices.push_back(price);
}

void PriceHistory::complete(const Machine& machine, const PriceBook& book, const PriceOverrides& overrides, Time now) {
    const DatedPrice* last = latest(machine);
    if (const auto today = book.of(machine); today && (!last || !last->isSameAs(DatedPrice::of(*today, now)))) {
        set(machine, DatedPrice::of(*today, startOfDay(now)));
    }
    if (const auto known = m_prices.find(machine); known != m_prices.end()) {
        std::vector<DatedPrice>& prices = known->second;
        prices.erase(prices.begin(), std::ranges::max_element(prices, {}, [](const DatedPrice& each) {
                         return std::pair(each.isOwn, !each.isUpperBound);
                     }));
        // The first price counts for all time before it too. A dated override does not.
        prices.front().since = Time();
    }
    for (const auto& [since, given] : overrides) {
        const DatedPrice* own = at(machine, since);
        const auto price = PriceBook(given).of(machine);
        // An on-demand price says less about a spot node than the spot price on record does.
        if (price && !price->listedBy && !(price->isUpperBound && own && !own->isUpperBound)) {
            set(machine, DatedPrice::of(*price, since));
        }
    }
}

const DatedPrice* PriceHistory::at(const Machine& machine, Time time) const {
    const auto known = m_prices.find(machine);
    if (known == m_prices.end()) {
        return nullptr;
    }
    const auto next = std::ranges::upper_bound(known->second, time, {}, &DatedPrice::since);
    return next == known->second.begin() ? nullptr : &*std::prev(next);
}

} // namespace headroom
