#pragma once

#include "core/resources.h"
#include "core/text.h"
#include "core/timestamp.h"

#include <map>
#include <vector>

namespace headroom {

/// Below this load a GPU counts as doing nothing.
inline constexpr double quietGpuLoad = 0.05;

/// What DCGM says of one GPU or MIG slice.
struct GpuSample {
    std::string node;
    std::string device;
    std::string pod;                    ///< "namespace/name". Empty where the exporter names none.
    double load = 0;                    ///< From 0 to 1.
    std::optional<Quantity> memoryUsed; ///< Both or neither.
    std::optional<Quantity> memoryTotal;
    Seconds quietFor{0}; ///< How long its load is known to have stayed below quietGpuLoad.

    bool operator==(const GpuSample&) const = default;
};

/// How full the volume of one of a hub's claims is.
struct VolumeUse {
    std::string ns;
    std::string claim;
    Quantity size;
    double share = 0; ///< From 0 to 1: of its bytes or of its inodes, whichever is the higher.
    bool isOfInodes = false;

    bool operator==(const VolumeUse&) const = default;
};

using MeasuredUse = std::map<std::string, Resources, std::less<>>;

/// What a cluster was measured to use. Whatever is missing from it is unknown.
struct UsageMetrics {
    MeasuredUse nodes; ///< CPU and memory, by name.
    MeasuredUse pods;  ///< By "namespace/name".
    std::vector<GpuSample> gpus;
    std::string gpuSource; ///< "the DCGM exporter" or "Prometheus".
    Strings faults;        ///< What could not be measured and why, as sentences.
    std::vector<VolumeUse> volumes;

    bool operator==(const UsageMetrics&) const = default;
};

} // namespace headroom
