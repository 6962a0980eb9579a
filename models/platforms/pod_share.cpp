#include "platforms/pod_share.h"

namespace headroom {

double GpuSupply::shareOf(GpuKind kind, std::int64_t count) const {
    const auto all = static_cast<double>(std::max(physical, whole + (parts > 0 ? 1 : 0)));
    const double unit = kind == GpuKind::Whole ? 1
                                               : (all - static_cast<double>(whole)) /
                                                     static_cast<double>(std::max<std::int64_t>(parts, 1));
    return static_cast<double>(count) * unit / std::max(all, 1.0);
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
    const auto hardware = gpuHardwareOf(node);
    GpuSupply supply{hardware ? hardware->count.value_or(0) : 0};
    for (const auto& [name, amount] : node.capacity) {
        if (resource::isAccelerator(name)) {
            supply.add(gpuKindOf(name, node, hardware), amount.units());
        }
    }
    double gpus = 0;
    for (const auto& [name, amount] : requests) {
        gpus += resource::isAccelerator(name) ? supply.shareOf(gpuKindOf(name, node, hardware), amount.units()) : 0;
    }
    return std::min(dominantShare(requests, node.allocatable, system, gpus), 1.0);
}

} // namespace headroom
