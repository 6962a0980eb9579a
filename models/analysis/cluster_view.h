#pragma once

#include "analysis/dask/dask_summary.h"
#include "core/usage_metrics.h"
#include "settings/settings_file.h"
#include "starts/tracker.h"

#include <functional>

namespace headroom {

class ClusterView;
struct CostSummary;

// A quiet cluster is analysed every 20 s. A longer silence means that this computer slept.
inline constexpr Seconds longestSilence{45};

struct ViewInputs {
    std::shared_ptr<const Analysis> analysis;
    Time now;
    SchedulerReadings schedulers;
    std::shared_ptr<const UsageMetrics> use; ///< Null where nothing has been measured.

    /// It is shown the Dask clusters as they are now. Without it, they have no past.
    std::function<DaskPast(const std::vector<DaskSummary>&)> recall;
    const ClusterView* previous = nullptr;      ///< Its costs are shared, where they still hold.
    std::shared_ptr<const RecentStarts> starts; ///< Without it, those that the snapshot alone shows.
};

/// All that both programs show: an analysis, joined with what changes more often than the cluster's objects do.
class ClusterView {
public:
    std::shared_ptr<const Analysis> analysis;
    Time now;
    std::shared_ptr<const UsageMetrics> use; ///< Null where nothing has been measured.

    std::vector<DaskSummary> clusters;
    std::vector<Alert> alerts;                  ///< With the analysis's own, most urgent first.
    std::shared_ptr<const CostSummary> costs;   ///< Never null.
    std::shared_ptr<const RecentStarts> starts; ///< Never null.

    const DaskSummary* cluster(std::string_view id) const;

private:
    ClusterView() = default;
    friend std::shared_ptr<ClusterView> buildView(const ViewInputs& inputs);
};

/// The only way to make a view.
std::shared_ptr<ClusterView> buildView(const ViewInputs& inputs);

} // namespace headroom
