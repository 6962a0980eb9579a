#pragma once

#include "core/object.h"
#include "core/resources.h"

namespace headroom {

/// A DaskCluster of the Dask operator.
struct OperatorCluster : Object {
    std::string phase;
    int commPort = 8786; ///< Both are ports of the scheduler's pod.
    int dashboardPort = 8787;
    Seconds idleTimeout{0};
};

struct WorkerGroup : Object {
    std::string cluster;
    int replicas = 1;
};

struct DaskAutoscaler : Object {
    std::string cluster;
    int min = 0;
    int max = 0;
};

/// A DaskCluster of Dask Gateway.
struct GatewayCluster : Object {
    std::string user;
    std::string profile;
    std::string phase;
    int replicas = 0;
    std::optional<int> maxWorkers;
    bool active = true;
    Resources workerRequests;
    Resources workerLimits;
};

/// On a DaskWorkerGroup, the retirement that has been started on its cluster.
inline constexpr auto retirementAnnotation = "headroom/retirement";
inline constexpr auto cooldownAnnotation = "kubernetes.dask.org/cooldown-until";

enum class WorkerStatus { Unknown, Running, Paused, Draining };

/// What a worker offers to tasks that ask for it, such as {"GPU": 1}.
using WorkerResources = std::map<std::string, double, std::less<>>;

/// A worker as its scheduler sees it.
struct ConnectedWorker {
    std::string address;
    std::string name;
    std::string host;
    WorkerStatus status = WorkerStatus::Unknown;
    std::int64_t memory = 0;      ///< Of its process.
    std::int64_t memoryLimit = 0; ///< Zero for none.
    std::int64_t results = 0;
    std::optional<std::int64_t> resultBytes;
    std::int64_t running = 0;
    double heartbeat = 0; ///< It changes with each report of these figures.
    std::optional<WorkerResources> resources;
};

using ConnectedWorkers = std::vector<ConnectedWorker>;

struct TaskCounts {
    std::int64_t processing = 0; ///< Assigned to a worker.
    std::int64_t waiting = 0;
    std::int64_t known = 0;
    std::int64_t clients = 0;
    std::int64_t unrunnable = 0; ///< Those of `waiting` that are ready, and that no worker can run.

    bool operator==(const TaskCounts&) const = default;
};

/// The scheduler's own record of a worker that went.
struct Removal {
    std::string address;
    std::optional<Time> time;
    bool wasRetired = false;
    std::optional<std::int64_t> lostResults; ///< Old schedulers do not say.
};

/// What one Dask scheduler said. A part that could not be read is absent.
struct SchedulerReading {
    std::optional<ConnectedWorkers> workers;
    std::optional<TaskCounts> tasks;
    std::vector<Removal> removals;
    std::string fault; ///< Why its workers could not be read, as a sentence.
};

/// By "namespace/name" of the cluster.
using SchedulerReadings = std::map<std::string, std::shared_ptr<const SchedulerReading>>;

} // namespace headroom
