#pragma once

#include "platforms/platform.h"

namespace headroom {

Platform aksPlatform();
Platform clusterApiPlatform();
Platform digitalOceanPlatform();
Platform eksPlatform();
Platform eksctlPlatform();
Platform gkePlatform();
Platform karpenterPlatform();
Platform kopsPlatform();

/// Nodes that the user's own label groups.
Platform customPlatform();
/// An autoscaler's entry that no platform claims.
Platform plainAutoscalerPlatform();
Platform noPlatform();

Labels awsTemplateTags(const Labels& labels, const Resources& resources);

/// The last part of an entry's name, which may be a URL.
std::string unitTail(const ScalingUnit& unit);
/// Whether the entry has the group's name as a word in its own.
bool isNamedInUnit(const Node& node, const std::string& group, const ScalingUnit& unit);

} // namespace headroom
