#pragma once

#include "analysis/analysis.h"
#include "formats/json.h"

namespace headroom {

/// Each node, by group, with why it is still up.
Json nodesJson(const Analysis& analysis);
std::string nodesText(const Analysis& analysis);

} // namespace headroom
