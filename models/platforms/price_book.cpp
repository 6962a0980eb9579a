#include "platforms/price_book.h"

#include "platforms/gpu_hardware.h"
#include "platforms/platform.h"

namespace headroom {

Machine Machine::of(const Node& node) {
    return {node.instanceType(), headroom::isSpot(node.labels).value_or(false), gpuHardwareOf(node).has_value()};
}

PriceBook::PriceBook(const Prices& own) {
    for (const auto list : {&Prices::onDemand, &Prices::spot}) {
        for (const auto& [type, price] : own.*list) {
            (m_own.*list)[lowered(type)] = price;
        }
    }
}

std::optional<NodePrice> PriceBook::of(const NodeShape& shape, bool isSpotGroup) const {
    return of(Machine{shape.node.instanceType(), isSpot(shape.node.labels).value_or(isSpotGroup),
                      shape.gpu || gpuHardwareOf(shape.node)});
}

std::optional<NodePrice> PriceBook::of(const Machine& machine) const {
    const std::string name = lowered(machine.type);
    if (const auto own = m_own.spot.find(name); machine.isSpot && own != m_own.spot.end()) {
        return NodePrice{own->second};
    }
    if (const auto own = m_own.onDemand.find(name); own != m_own.onDemand.end()) {
        return NodePrice{own->second, machine.isSpot};
    }
    const auto type = findInstanceType(machine.type);
    if (!type || !type->usdPerHour || (!type->gpu && machine.hasGpus)) {
        return std::nullopt;
    }
    return NodePrice{*type->usdPerHour, machine.isSpot, type->cloud};
}

} // namespace headroom
