#pragma once

#include "diagnosis/finding.h"
#include "placement/node_info.h"

namespace headroom {

bool isUnavailability(const Obstacle& obstacle);
/// For a lack of room: whether the node has none of this device at all.
bool isMissingDevice(const NodeInfo& nodeInfo, const Obstacle& obstacle);
/// For an obstacle of Rule::Devices.
Weight weightOfDevices(const Obstacle& obstacle, bool hasGpus);
/// Lower is closer to taking the pod. It is cheap, so that only the closest of many nodes needs explaining.
double distanceOf(const Verdict& verdict, const NodeInfo& nodeInfo, bool hasGpus);

} // namespace headroom
