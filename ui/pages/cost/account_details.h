#pragma once

#include "analysis/cost/cost_summary.h"
#include "present/document/parts.h"

namespace headroom {

/// One account's cost and use, for a detail pane.
Document accountDetails(const Account& account, const CostSummary& costs);

} // namespace headroom
