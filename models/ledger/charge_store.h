#pragma once

#include "ledger/charges.h"
#include "ledger/price_history.h"

namespace headroom {

/// What was charged in one period.
struct Charges {
    struct Entry {
        Time time; ///< The start of its day or its hour.
        std::size_t payer = 0;
        Hours hours;
    };

    std::vector<Payer> payers;
    std::vector<Entry> entries;
    Coverage coverage;
    PriceHistory prices;
};

/// One cluster's node-hours by payer: by the hour for a month, and by the day for longer. Every call opens the file
/// afresh, so any thread may make one.
class ChargeStore {
public:
    enum class Detail { Days, Hours };

    explicit ChargeStore(std::string path) : m_path(std::move(path)) {}

    /// It takes only the time that nobody has stored yet.
    Result<void> add(const ChargeLog& log, Observer observer, Time now) const;
    /// Each counts from the start of the day, where it is another than the last.
    Result<void> notePrices(const std::map<Machine, NodePrice>& prices, Time now) const;
    /// An hour or a day that the range cuts counts by its share of the observed time.
    Result<Charges> read(Interval range, Detail detail = Detail::Days) const;
    Result<Coverage> coverage(Interval range) const;
    /// As NAMESPACE/NAME. A name that another user's cluster has had too is left out.
    Result<Strings> daskClustersOf(const std::string& user) const;
    /// Keeps the user's hours, under no name.
    Result<void> forget(const std::string& user) const;
    Result<void> compact(Time now) const;
    /// Fails where damage to the file may have taken charges from `since` on.
    Result<void> checkWhole(Time since) const;

private:
    std::string m_path;
};

} // namespace headroom
