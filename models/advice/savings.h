#pragma once

#include "advice/sizing.h"
#include "analysis/cluster_view.h"
#include "ledger/spending.h"

namespace headroom {

/// Money that a period spent on nothing, with the figures that show it.
struct Saving {
    enum class Kind { IdleNodes, Room, IdleGpus, Placeholders, Size };

    Kind kind = Kind::IdleNodes;
    std::string name; ///< Of the group or, for Size, the profile.
    std::string ns;   ///< Only for Size.
    double usd = 0;
    bool isOverstated = false;
    double hours = 0;           ///< Of nodes or, for IdleGpus, of GPUs.
    double ofHours = 0;         ///< All of the group's nodes, or of its GPUs that were held and measured.
    std::optional<int> minimum; ///< The group's, now.
    Strings holders;            ///< Those who left GPUs idle, the most first.
    std::optional<Sizing> sizing;
};

/// The largest first. What is under a hundredth of the total is left out.
std::vector<Saving> findSavings(const Spending& spending, const PastUse& use, const ClusterView& view);

/// A period's cost, with all that is said beside it.
struct CostReview {
    Spending spending;
    Spending previous;
    std::vector<Saving> savings;
    Strings faults; ///< What could not be read, as sentences.

    /// Drops the savings that name the users or profiles of another namespace. An empty one stands for all.
    void narrowTo(const std::string& ns);
    std::optional<double> change() const { return changeBetween(previous, spending); }
};

/// Where `rename` is set, it is given each payer before the savings are sought.
CostReview reviewCosts(const std::string& database, const Period& period, const PriceSources& prices,
                       const ClusterView& view, const std::function<void(Payer&)>& rename = {});

} // namespace headroom
