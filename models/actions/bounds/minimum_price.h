#pragma once

#include "actions/plan.h"

namespace headroom {

/// Where the finished plan raises a minimum, or may, it notes what keeping that many costs.
void notePriceOfMinimum(Plan& plan, const Analysis& analysis, const BoundsRequest& request);

} // namespace headroom
