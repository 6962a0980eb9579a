#pragma once

#include "core/timestamp.h"
#include "platforms/price_book.h"

namespace headroom {

/// What an hour of one machine costs, from the start of a day on.
struct DatedPrice {
    Time since;
    double usdPerHour = 0;
    bool isOwn = false;
    bool isUpperBound = false;

    static DatedPrice of(const NodePrice& price, Time since) {
        return {since, price.usdPerHour, !price.listedBy, price.isUpperBound};
    }
    bool isSameAs(const DatedPrice& other) const {
        return usdPerHour == other.usdPerHour && isOwn == other.isOwn && isUpperBound == other.isUpperBound;
    }
};

/// Prices that are given for one answer, by the day from which they count.
using PriceOverrides = std::map<Time, Prices>;

/// The prices of machines over time.
class PriceHistory {
public:
    /// It replaces what is known of this machine from that day on.
    void set(const Machine& machine, const DatedPrice& price);
    /// Lets today's price count from today, where it is another than the last. The user's first own price then replaces
    /// the estimates before it, as their first spot price does the upper bounds. The overrides come last.
    void complete(const Machine& machine, const PriceBook& book, const PriceOverrides& overrides, Time now);
    /// Null where there is none.
    const DatedPrice* at(const Machine& machine, Time time) const;
    const DatedPrice* latest(const Machine& machine) const { return at(machine, Time::max()); }

private:
    std::map<Machine, std::vector<DatedPrice>> m_prices; ///< Oldest first, and never empty.
};

} // namespace headroom
