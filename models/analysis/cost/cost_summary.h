#pragma once

#include "analysis/cluster_view.h"
#include "analysis/cost/pricing.h"
#include "core/usage_metrics.h"

namespace headroom {

/// The measured GPUs and slices of a pod, a node or more.
struct GpuUsage {
    std::int64_t devices = 0;
    double load = 0;                    ///< Their mean, from 0 to 1.
    double peak = 0;                    ///< The load of the busiest.
    std::optional<Quantity> memoryUsed; ///< Both or neither.
    std::optional<Quantity> memoryTotal;
    Seconds quietFor{0};   ///< The shortest of theirs.
    std::int64_t busy = 0; ///< Those of the devices that are not quiet.
};

/// What some nodes or some pods cost, request and use.
struct Account {
    enum class Type { Cluster, Group, HubUser, DaskCluster, Namespace };

    Type type = Type::Cluster;
    std::string name;
    std::string ns;    ///< Empty for the cluster and for a group.
    std::string owner; ///< Of a Dask cluster.
    /// Its nodes, or its pods that have a node. Absent where they cannot be seen.
    std::optional<std::int64_t> members = 0;
    Cost cost;
    std::optional<Cost> unrequested;      ///< For nodes: the part of `cost` that is charged to no pod.
    std::optional<Resources> allocatable; ///< For nodes.
    std::optional<Resources> requested;
    std::optional<Resources> used; ///< CPU and memory. Absent where nothing of it is measured.
    std::int64_t unmeasured = 0;   ///< The members that `used` leaves out.
    bool hasGpus = false;
    std::optional<GpuUsage> gpu; ///< Absent where none is measured.

    bool isOfNodes() const { return type == Type::Cluster || type == Type::Group; }
    std::string id() const { return ns.empty() || type == Type::Namespace ? name : ns + "/" + name; }
};

/// Something that is paid for, and is known to do nothing.
struct IdleItem {
    enum class Type { Gpu, DaskCluster, Node };

    Type type = Type::Gpu;
    std::string name; ///< Of the pod, the Dask cluster or the node.
    std::string ns;
    std::string title;
    std::string detail;
    Cost cost;
    std::optional<Seconds> idleFor; ///< At least. Absent where only the present is known.
    AlertSubject subject;           ///< For a GPU, its pool.

    std::string id() const { return ns + "/" + name + " " + subject.id; }
};

/// Cost and measured use. Every list has the costliest first.
struct CostSummary {
    Account total;
    std::vector<Account> groups;
    std::vector<Account> users; ///< Their servers, without their Dask clusters.
    std::vector<Account> daskClusters;
    std::vector<Account> namespaces; ///< All other pods.
    std::vector<IdleItem> idle;

    std::map<std::string, GpuUsage, std::less<>> gpusByPod; ///< By "namespace/name". A shared GPU is nobody's.
    std::vector<PriceList> priceLists;
    Strings priceNotes; ///< What the prices are, and where they may be wrong, as sentences.
    std::string gpuSource;
    Strings usageGaps; ///< What is not measured and why, as sentences.
};

/// The last step of buildView().
CostSummary summariseCosts(const ClusterView& view);

} // namespace headroom
