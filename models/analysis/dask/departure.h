#pragma once

#include "analysis/dask/dask_summary.h"

namespace headroom {

/// A worker that has gone or restarted, as it was last seen.
struct Departure {
    std::string worker;
    Time time;
    std::shared_ptr<const Pod> pod; ///< Its latest state, which may be from after the worker went.
    Strings addresses;
    std::optional<WorkerLoad> load;
    int restarts = 0; ///< Of its pod's containers, while it was connected.
    bool wasDraining = false;
    bool wasChosen = false; ///< By a retirement that was under way.
};

int restartsOf(const Pod& pod);
/// Says why it went, and what went with it.
DaskEvent explain(const Departure& departure, const DaskSummary& cluster, const ClusterModel& model);

} // namespace headroom
