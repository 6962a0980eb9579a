#pragma once

#include "analysis/cost/cost_summary.h"
#include "ui/common/blocks.h"

namespace headroom {

/// One account's cost and use, for a detail pane.
Blocks accountBlocks(const Account& account, const CostSummary& costs);

} // namespace headroom
