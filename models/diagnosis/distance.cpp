#include "diagnosis/distance.h"

#include "platforms/gpu_hardware.h"

#include <bitset>

namespace headroom {
namespace {

Weight weightOf(const Obstacle& obstacle, const NodeInfo& nodeInfo, bool hasGpus) {
    if (isUnavailability(obstacle)) {
        return Weight::Unavailable;
    }
    if (obstacle.rule == Rule::Devices) {
        return weightOfDevices(obstacle, hasGpus);
    }
    if (obstacle.rule == Rule::VolumeZone) {
        return Weight::Elsewhere;
    }
    if (obstacle.rule != Rule::Resource) {
        return obstacle.rule == Rule::Taint ? Weight::Taint : Weight::Component;
    }
    const std::string& name = obstacle.subject;
    if (isMissingDevice(nodeInfo, obstacle)) {
        return hasGpus && !gpuVendorOf(name).empty() ? Weight::Component : Weight::WrongHardware;
    }
    if (resource::isAccelerator(name) &&
        obstacle.have + nodeInfo.model->capacity[name] - nodeInfo.model->allocatable[name] >= obstacle.need) {
        // It would fit but for devices that have failed.
        return Weight::Component;
    }
    return obstacle.need > nodeInfo.room(name) ? Weight::TooLarge : Weight::Full;
}

} // namespace

bool isUnavailability(const Obstacle& obstacle) {
    return obstacle.rule == Rule::Cordon || (obstacle.rule == Rule::Taint && obstacle.taint->isTransient());
}

bool isMissingDevice(const NodeInfo& nodeInfo, const Obstacle& obstacle) {
    return (resource::isExtended(obstacle.subject) || obstacle.subject.starts_with("hugepages-")) &&
           !nodeInfo.model->capacity[obstacle.subject].isPositive();
}

Weight weightOfDevices(const Obstacle& obstacle, bool hasGpus) {
    switch (obstacle.fault) {
    case Fault::NoDevices: return hasGpus ? Weight::Elsewhere : Weight::WrongHardware;
    case Fault::TooFewDevices: return Weight::TooLarge;
    case Fault::AllocatedElsewhere: return Weight::WrongHardware;
    default: return Weight::Full;
    }
}

double distanceOf(const Verdict& verdict, const NodeInfo& nodeInfo, bool hasGpus) {
    std::bitset<static_cast<std::size_t>(Weight::WrongHardware) + 1> isCounted;
    double distance = nodeInfo.isFresh() && !nodeInfo.shape->boots ? static_cast<int>(Weight::Component) : 0;
    double miss = 0;
    for (const Obstacle& obstacle : verdict.obstacles) {
        const Weight weight = obstacle.certain ? weightOf(obstacle, nodeInfo, hasGpus) : Weight::None;
        const auto points = static_cast<int>(weight);
        // Being short of several resources is one obstacle, and so is a cordon with its taint.
        if (obstacle.rule != Rule::Resource && weight != Weight::Unavailable) {
            distance += points;
        } else if (!isCounted.test(points)) {
            isCounted.set(points);
            distance += points;
        }
        miss += obstacle.certain ? 0 : 0.01;
        if (obstacle.need > obstacle.have && obstacle.need.isPositive()) {
            miss += (obstacle.need - std::max(obstacle.have, Quantity())).toDouble() / obstacle.need.toDouble();
        }
    }
    return distance + miss / (1 + miss);
}

} // namespace headroom
