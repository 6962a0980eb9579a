#pragma once

#include "core/node_group.h"

namespace headroom {

enum class Cloud { Aws, Gcp, Azure };

struct InstanceType {
    Cloud cloud = Cloud::Aws;
    std::string name;
    int cpus = 0;
    std::optional<std::int64_t> memoryMib; ///< As advertised, which is more than a node's capacity.
    std::string arch;
    std::optional<GpuHardware> gpu;
    bool takesAttachedGpus = false; ///< GPUs are chosen for each pool, so the type does not tell.
    std::optional<std::int64_t> gpuMemoryMib;
    std::optional<int> eniPods;
    std::optional<double> usdPerHour;
};

/// The machine types of AWS, Google Cloud and Azure, from resources/instance-types.csv.
const std::vector<InstanceType>& catalogue();
/// Ignores case, and also reads Google's custom types, such as n2-custom-8-32768.
std::optional<InstanceType> findInstanceType(std::string_view name);

} // namespace headroom
