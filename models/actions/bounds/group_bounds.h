#pragma once

#include "actions/plan.h"

namespace headroom {

/// Where a group's bounds live, and so how they are changed.
enum class BoundsHome { Nowhere, NodePool, Annotations, Flag, Cloud };

BoundsHome boundsHomeOf(const NodeGroup& group, const ClusterModel& model);
Result<void> addGroupBounds(Plan& plan, const Planning& planning, const BoundsRequest& request);

} // namespace headroom
