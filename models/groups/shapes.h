#pragma once

#include "core/group_template.h"
#include "placement/cluster_index.h"

namespace headroom {

/// Each of these sets a group's shapes, open labels and origin from one kind of evidence.
void shapeFromNodes(NodeGroup& group, const ClusterIndex& index);
void shapeFromTemplate(NodeGroup& group, const GroupTemplate& source, Time now);
void shapeFromMachineGroup(NodeGroup& group, const MachineGroup& machines);
void shapeAsUnknown(NodeGroup& group);

/// What to remember of a group that has a node now, for when it has none.
std::optional<GroupTemplate> memoryOf(const NodeGroup& group, Time now);

/// The hostname of a node that does not exist yet. No real label can have this value.
inline constexpr auto freshHostname = "(new node)";

} // namespace headroom
