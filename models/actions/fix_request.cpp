#include "actions/fix_request.h"

namespace headroom {

std::optional<ActionRequest> requestFor(const Fix& fix) {
    if (const auto* bounds = std::get_if<fix::SetBounds>(&fix)) {
        const int zones = std::max(bounds->zones, 1);
        return BoundsRequest{.name = bounds->group, .max = (bounds->max + zones - 1) / zones, .isPerZone = zones > 1};
    }
    if (const auto* set = std::get_if<fix::SetLimits>(&fix)) {
        return BoundsRequest{.name = set->group, .limits = {set->limits.begin(), set->limits.end()}};
    }
    if (const auto* uncordon = std::get_if<fix::Uncordon>(&fix)) {
        return CordonRequest{uncordon->node, false};
    }
    return std::nullopt;
}

} // namespace headroom
