#pragma once

#include "core/node_group.h"

namespace headroom {

/// The value of the autoscaler's --nodes flag for this entry, as in "0:5:NAME". Null where it has none.
const std::string* nodesFlagOf(const std::string& unit, const Settings& autoscalerFlags);

/// The flag, annotation or cloud command that raises the whole group's maximum to `max`, with placeholders for the
/// cloud's names. It lowers nothing: a minimum that is not certain is left out, or left for the user to fill in.
std::string raiseMaxSnippet(const NodeGroup& group, int max, const Settings& autoscalerFlags);

} // namespace headroom
