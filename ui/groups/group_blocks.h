#pragma once

#include "ui/common/blocks.h"

namespace headroom {

inline constexpr auto describeAction = "describe";
inline constexpr auto forgetAction = "forget";
inline constexpr auto boundsAction = "bounds";
inline constexpr auto drainAction = "drain";
inline constexpr auto cordonAction = "cordon";
inline constexpr auto uncordonAction = "uncordon";
inline constexpr auto backAction = "back";

Blocks groupBlocks(const GroupSummary& summary, const Analysis& analysis);
/// Only the pods of `ns` are listed, where one is given.
Blocks nodeBlocks(const NodeSummary& summary, const GroupInfo& group, const Analysis& analysis, const std::string& ns);

} // namespace headroom
