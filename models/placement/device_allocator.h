#pragma once

#include "placement/cluster_index.h"
#include "placement/verdict.h"

namespace headroom {

/// Devices for all of a pod's claims on one node, or why there are none.
struct DeviceAllocation {
    std::vector<const Device*> devices;
    std::optional<Obstacle> obstacle;
};

/// Searches as kube-scheduler does, with backtracking: a greedy choice would refuse claims that can be met.
DeviceAllocation allocateDevices(const std::vector<const DeviceClaim*>& claims, const PublishedDevices& published,
                                 const Records<DeviceClass>& classes);

} // namespace headroom
