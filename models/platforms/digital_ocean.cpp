#include "platforms/rows.h"

namespace headroom {
namespace {

bool hasPoolId(const Node& node, const std::string& /*group*/, const ScalingUnit& unit) {
    return labelValue(node.labels, "doks.digitalocean.com/node-pool-id") == unit.name;
}

} // namespace

Platform digitalOceanPlatform() {
    return {.id = Provider::DigitalOcean,
            .poolLabels = {"doks.digitalocean.com/node-pool"},
            .ownsUnit = hasPoolId,
            .runsAutoscaler = true};
}

} // namespace headroom
