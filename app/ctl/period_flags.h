#pragma once

#include "analysis/cluster_view.h"
#include "ledger/spending.h"
#include "options/program.h"

namespace headroom {

// The flags that `usage` and `report` share.

Flags withPeriodFlags(Flags own);

/// They are read before the cluster is, so that a slip of the hand costs no wait.
struct PeriodFlags {
    SourceOptions source; ///< With today's prices and the Prometheus.
    PriceOverrides overrides;
    std::optional<Seconds> since;
    std::string month;
    std::string label;

    static Result<PeriodFlags> of(const Invocation& call);

    /// Absent where none was named.
    Result<std::optional<Period>> periodAt(Time now) const;
    PriceSources prices() const;
};

/// Fills the period, and the one before it, from the Prometheus if one is set. Returns why not, as a sentence.
std::string fillPeriod(const SessionOptions& options, const ClusterView& view, const Period& period);

} // namespace headroom
