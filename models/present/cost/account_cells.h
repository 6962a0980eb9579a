#pragma once

#include "analysis/cost/cost_summary.h"
#include "present/document/parts.h"

namespace headroom {

// The cells of an account's present hour, for the Cost page and the report.

doc::Cell usedCell(const Account& account, std::string_view name);
doc::Cell requestedCell(const Account& account, std::string_view name);
doc::Cell gpuLoadCell(const Account& account);
doc::Cell gpuMemoryCell(const Account& account);

} // namespace headroom
