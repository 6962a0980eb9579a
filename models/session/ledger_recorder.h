#pragma once

#include "analysis/cluster_view.h"
#include "ledger/charge_store.h"
#include "ledger/use_store.h"

namespace headroom {

/// Turns a live cluster's views into its charges and its servers' use. What one view shows counts until the next, and
/// time with no view stays a gap. One thread at a time may use it.
class LedgerRecorder {
public:
    /// `writePause` replaces the one that follows from the cluster's size.
    explicit LedgerRecorder(const std::string& database, std::optional<Seconds> writePause = std::nullopt)
        : m_chargeStore(database), m_useStore(database), m_writePause(writePause) {}

    /// What could not be written is kept for the next try.
    Result<void> record(const ClusterView& view);
    Result<void> flush();

private:
    void chargeNodes(const ClusterView& view);
    void sampleServers(const ClusterView& view);

    ChargeStore m_chargeStore;
    UseStore m_useStore;
    std::optional<Seconds> m_writePause;
    Time m_now;
    Time m_written;
    Time m_compacted;

    ChargeLog m_charges;
    bool m_isCharging = false; ///< The last stretch is still open, as for the next.
    std::weak_ptr<const CostSummary> m_charged;
    std::map<Machine, NodePrice> m_newPrices;
    std::map<Machine, DatedPrice> m_prices; ///< Only a change is noted, so that two copies do not take turns.

    UseLog m_use;
    bool m_isSampling = false;
    std::weak_ptr<const UsageMetrics> m_sampled;
    Time m_sampledAt;                                       ///< When that reading was first seen.
    std::unordered_map<std::string, std::size_t> m_servers; ///< Their positions in the log, by id.
};

} // namespace headroom
