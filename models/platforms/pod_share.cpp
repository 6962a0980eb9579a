#include "platforms/pod_share.h"

namespace headroom {
namespace {

GpuSupply supplyOf(const Node& node) {
    const auto hardware = gpuHardwareOf(node);
    GpuSupply supply{hardware ? hardware->count.value_or(0) : 0};
    for (const auto& [name, amount] : node.capacity) {
        if (resource::isAccelerator(name)) {
            supply.add(gpuKindOf(name, node, hardware), amount.units());
        }
    }
    return supply;
}

} // namespace

double GpuSupply::gpusIn(GpuKind kind, std::int64_t count) const {
    const double unit = kind == GpuKind::Whole ? 1
                                               : (gpus() - static_cast<double>(whole)) /
                                                     static_cast<double>(std::max<std::int64_t>(parts, 1));
    return static_cast<double>(count) * unit;
}

double dominantShare(const Resources& requests, const Resources& allocatable, const Resources& system,
                     double gpuShare) {
    double share = gpuShare;
    for (const std::string_view name : {resource::cpu, resource::memory}) {
        if (const Quantity room = allocatable[name] - system[name]; room.isPositive()) {
            share = std::max(share, requests[name].toDouble() / room.toDouble());
        }
    }
    return share;
}

double podShare(const Resources& requests, const Node& node, const Resources& system) {
    const double held = gpusHeld(requests, node);
    return std::min(dominantShare(requests, node.allocatable, system, held > 0 ? held / supplyOf(node).gpus() : 0),
                    1.0);
}

double gpusHeld(const Resources& requests, const Node& node) {
    double gpus = 0;
    for (const auto& [name, amount] : requests) {
        if (resource::isAccelerator(name)) {
            gpus += supplyOf(node).gpusIn(gpuKindOf(name, node, gpuHardwareOf(node)), amount.units());
        }
    }
    return gpus;
}

} // namespace headroom
