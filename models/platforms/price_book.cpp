#include "platforms/price_book.h"

#include "platforms/gpu_hardware.h"
#include "platforms/platform.h"

namespace headroom {

PriceBook::PriceBook(const Prices& own) {
    for (const auto list : {&Prices::onDemand, &Prices::spot}) {
        for (const auto& [type, price] : own.*list) {
            (m_own.*list)[lowered(type)] = price;
        }
    }
}

std::optional<NodePrice> PriceBook::of(const Node& node) const {
    return find(node, isSpot(node.labels).value_or(false), false);
}

std::optional<NodePrice> PriceBook::of(const NodeShape& shape, bool isSpotGroup) const {
    return find(shape.node, isSpot(shape.node.labels).value_or(isSpotGroup), shape.gpu.has_value());
}

std::optional<NodePrice> PriceBook::find(const Node& node, bool spot, bool hasGpus) const {
    const std::string name = lowered(node.instanceType());
    if (const auto own = m_own.spot.find(name); spot && own != m_own.spot.end()) {
        return NodePrice{own->second};
    }
    if (const auto own = m_own.onDemand.find(name); own != m_own.onDemand.end()) {
        return NodePrice{own->second, spot};
    }
    const auto type = findInstanceType(node.instanceType());
    if (!type || !type->usdPerHour || (!type->gpu && (hasGpus || gpuHardwareOf(node)))) {
        return std::nullopt;
    }
    return NodePrice{*type->usdPerHour, spot, type->cloud};
}

} // namespace headroom
