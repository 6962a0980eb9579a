#pragma once

#include "placement/cluster_index.h"
#include "platforms/gpu_hardware.h"

namespace headroom {

std::string_view gpuKindName(GpuKind kind);

struct GpuHold {
    std::string pod; ///< "namespace/name".
    Holder holder;
    std::int64_t count = 0;
};

struct GpuCounts {
    std::optional<std::int64_t> physical = 0; ///< Each node's GPUs are counted once, under its first resource.
    std::int64_t advertised = 0;
    std::int64_t healthy = 0;
    std::optional<std::int64_t> requested = 0;   ///< Absent where not every pod can be seen.
    std::optional<std::int64_t> largestFree = 0; ///< On one node that takes new pods.
};

struct NodeGpus : GpuCounts {
    std::string node;
    bool available = true;
    bool isNew = false; ///< Its driver and device plugin may still be starting.
    std::vector<GpuHold> holds;
};

/// The devices of one group, resource and model.
struct GpuPool : GpuCounts {
    std::string group;
    std::string resource; ///< For DRA, the driver.
    std::string model;
    GpuKind kind = GpuKind::Whole;
    std::vector<NodeGpus> nodes;

    /// An accelerator that is no GPU, such as a TPU.
    bool isOtherChip() const { return kind == GpuKind::Whole && !contains(resource, "gpu"); }
};

/// Groups at zero nodes are listed too, where they are known to have GPUs.
std::vector<GpuPool> gpuInventory(const ClusterIndex& index, const std::vector<const NodeGroup*>& groups);

struct GpuTotal {
    const GpuPool* sample = nullptr; ///< One of the pools that were added up. Null where there are none.
    std::int64_t healthy = 0;
    std::int64_t requested = 0;
};

/// Adds up the pools of the first unit that the cluster has. While pods are loading, the requests of those read
/// `soFar` give a lower bound.
GpuTotal gpuTotal(const std::vector<GpuPool>& pools, Resources soFar = {});

} // namespace headroom
