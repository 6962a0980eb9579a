#include "platforms/rows.h"

namespace headroom {

Platform karpenterPlatform() {
    return {.id = Provider::Karpenter,
            .poolLabels = {label::nodePool},
            .capacityTypeLabels = {label::capacityType},
            .hasNodePools = true};
}

} // namespace headroom
