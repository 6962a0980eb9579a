#pragma once

#include "platforms/gpu_hardware.h"

namespace headroom {

/// What one node offers of its GPUs. Whole GPUs count as such, and slices divide the rest.
struct GpuSupply {
    std::int64_t physical = 0; ///< 0 where it is not known.
    std::int64_t whole = 0;
    std::int64_t parts = 0;

    void add(GpuKind kind, std::int64_t count) { (kind == GpuKind::Whole ? whole : parts) += count; }
    /// How many physical GPUs so many units are.
    double gpusIn(GpuKind kind, std::int64_t count) const;
    double gpus() const {
        return static_cast<double>(std::max({physical, whole + (parts > 0 ? 1 : 0), std::int64_t{1}}));
    }
};

/// A pod keeps others off a node by whichever it takes most of: GPUs, or the CPU or memory that `system` pods leave.
double dominantShare(const Resources& requests, const Resources& allocatable, const Resources& system, double gpuShare);
/// The part of a node's price, from 0 to 1, that a pod with these requests pays.
double podShare(const Resources& requests, const Node& node, const Resources& system);
/// How many physical GPUs such a pod holds.
double gpusHeld(const Resources& requests, const Node& node);

} // namespace headroom
