#pragma once

#include "groups/autoscalers.h"

namespace headroom {

/// Finds the node class of the group's NodePool, and works out each node that the pool could launch.
/// Returns false, with no shapes set, for a cloud whose instance types Headroom does not know.
bool shapeFromPool(NodeGroup& group, const ClusterSnapshot& snapshot, const Controller& controller);

/// The disk that holds pods' ephemeral storage, under the class's image family.
std::string_view kubeletDeviceName(const NodeClass& nodeClass);
/// The class's own mapping for it, or null.
const BlockDevice* kubeletDisk(const NodeClass& nodeClass);

/// The kind of node class that a pool refers to, where it is one that Headroom reads.
std::optional<Kind> nodeClassKind(const NodePool& pool);
Records<NodeClass> ClusterSnapshot::* nodeClassRecords(Kind kind);

} // namespace headroom
