#pragma once

#include "core/cluster_snapshot.h"

namespace headroom {

/// What Kubernetes keeps for one worker: a Deployment under the operator, a bare pod under Gateway.
struct WorkerUnit {
    std::string name;
    std::string workerGroup;
    std::shared_ptr<const Workload> deployment;
    Records<Pod> pods; ///< The one in service comes first.

    const Pod* pod() const { return pods.empty() ? nullptr : pods[0].get(); }
    /// Whether a worker may be running in it.
    bool hasStarted() const;
};

/// A retirement that has been started, as its annotation records it.
struct Intent {
    Strings workers;
    std::optional<int> min; ///< The autoscaler's bounds afterwards, where they change.
    std::optional<int> max;

    std::string encode() const;
    static Intent decode(std::string_view annotation);
};

/// The objects of one Dask cluster.
struct DaskLayout {
    std::shared_ptr<const OperatorCluster> operated; ///< One of these two is set.
    std::shared_ptr<const GatewayCluster> gateway;
    std::shared_ptr<const Pod> scheduler;
    Records<WorkerGroup> groups; ///< The default one comes first.
    std::shared_ptr<const DaskAutoscaler> autoscaler;
    std::vector<WorkerUnit> units;
    std::optional<Intent> unfinished;

    const Object& object() const { return operated ? static_cast<const Object&>(*operated) : *gateway; }
    std::string id() const { return object().path(); }
    std::string defaultGroup() const { return object().name + "-default"; }
    bool hasRunningScheduler() const { return scheduler && scheduler->phase == Phase::Running; }
    const WorkerUnit* unit(std::string_view name) const;
    /// As the operator counts them, with those that are pending or being deleted.
    int deploymentsIn(std::string_view group) const;
};

/// Of the Deployment whose ReplicaSet controls the pod.
std::optional<std::string> deploymentNameOf(const Pod& pod);

/// By namespace and name. Gateway clusters that have stopped are left out.
std::vector<DaskLayout> findDaskClusters(const ClusterSnapshot& snapshot);

/// Which of a scheduler's workers run in which unit. It points into its arguments.
struct Roster {
    Roster(const DaskLayout& layout, const ConnectedWorkers& workers);

    std::vector<const ConnectedWorker*> of(const std::string& unit) const;
    /// Whether one of the strays might run in this unit.
    bool isInDoubt(const WorkerUnit& unit) const;

    std::map<std::string, std::vector<const ConnectedWorker*>> byUnit;
    std::vector<const ConnectedWorker*> strays;
};

} // namespace headroom
