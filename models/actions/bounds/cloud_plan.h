#pragma once

#include "actions/bounds/bounds.h"
#include "platforms/platform.h"

namespace headroom {

/// The names that this group's cloud needs to find it, such as "cluster" and "region". None where it has no known tool.
Strings cloudNamesFor(const NodeGroup& group);
/// Those of them that the context, its login plugin and the group's labels tell.
Labels guessCloudNames(const NodeGroup& group, const std::optional<Context>& context);

/// For a group whose platform has a tool. Returns the new bounds of the whole group.
Result<Bounds> addCloudCommand(Plan& plan, const Planning& planning, const GroupInfo& group, BoundsRequest request);

} // namespace headroom
