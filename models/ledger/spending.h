#pragma once

#include "ledger/charge_store.h"

namespace headroom {

/// Hours, with what they cost.
struct Spend {
    double usd = 0;
    Hours hours;
    double unpricedHours = 0;  ///< The node-hours that `usd` leaves out.
    bool isOverstated = false; ///< Spot nodes are counted at their on-demand price.

    bool isPriced() const { return unpricedHours == 0 || unpricedHours < hours.node * (1 - 1e-9); }
    Spend& operator+=(const Spend& other);
};

enum class Breakdown { Group, Namespace, User, Profile, DaskCluster, OtherPods, Label };

/// One line of a breakdown.
struct SpendRow {
    /// `Named` is what the breakdown is about. The others make its rows add up to the total.
    enum class Role { Named, Servers, Dask, Placeholders, Others, Unlabelled, Elsewhere, Unseen, Idle, Unrequested };

    Role role = Role::Named;
    std::string ns;
    std::string name;
    std::string owner; ///< Of a Dask cluster.
    Spend spend;
    std::vector<double> usdByBin;

    /// "ana", "Idle nodes".
    std::string title() const;
    std::string id() const { return role != Role::Named || ns.empty() || ns == name ? title() : ns + "/" + name; }
};

using SpendRows = std::vector<SpendRow>;

struct SpendQuery {
    Breakdown by = Breakdown::Group;
    std::string label; ///< For Breakdown::Label.
    std::string ns;    ///< Where it is set, the pods of other namespaces make one row.
};

/// What a period cost.
struct Spending {
    /// A day, or an hour of a short period.
    struct Bin : Interval {
        Seconds observed{0};
        double usd = 0;
    };
    struct Entry {
        std::size_t bin = 0;
        std::size_t payer = 0;
        double usd = 0;
    };

    Period period;
    Seconds observed{0};
    Seconds fromPrometheus{0}; ///< A part of that.
    Spend total;
    std::vector<Bin> bins;
    std::vector<Payer> payers;
    std::vector<Spend> byPayer;
    std::vector<Entry> entries;
    Strings repriced; ///< The instance types whose price changed in it.

    double observedShare() const { return observed > Seconds(0) ? hoursIn(observed) / hoursIn(period.length()) : 0; }
    /// The named rows first, costliest first.
    SpendRows rows(const SpendQuery& query) const;
    /// How many people had a server in `ns`, or anywhere.
    std::int64_t users(const std::string& ns) const;
};

/// Where a period's prices come from, beside those on record.
struct PriceSources {
    Prices own;
    PriceOverrides overrides;
};

Result<Spending> readSpending(const ChargeStore& store, const Period& period, const PriceSources& prices, Time now);

/// By how much the spend grew, as a share, with each period scaled up to its whole length. Absent where too little of
/// either was observed or priced.
std::optional<double> changeBetween(const Spending& before, const Spending& after);

} // namespace headroom
