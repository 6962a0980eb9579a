#pragma once

#include "analysis/cluster_view.h"
#include "analysis/dask/event_log.h"
#include "support/cluster.h"

namespace headroom::test {

/// Operator cluster hub/demo on node n, with what its scheduler says.
struct DaskCluster {
    /// With no `replicas`, its group is left out.
    explicit DaskCluster(std::optional<int> replicas = {});

    /// A Deployment with a running pod called NAME-5d-x.
    DaskCluster& worker(const std::string& name, const std::string& address = "", std::string_view podPatch = "{}");
    /// A worker that the scheduler knows too, with 1000 bytes for each result and a limit of 100,000.
    DaskCluster& connected(const std::string& name, int results, std::string_view podPatch = "{}");
    DaskCluster& adaptive(int min, int max);
    /// This long after the dump's own time.
    std::shared_ptr<const ClusterView> view(Seconds later = {}, DaskEventLog* log = nullptr) const;

    Cluster objects;
    SchedulerReading reading{ConnectedWorkers()};
};

} // namespace headroom::test
