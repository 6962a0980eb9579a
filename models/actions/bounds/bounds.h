#pragma once

#include "actions/plan.h"

namespace headroom {

struct Bounds {
    int min = 0;
    int max = 0;
};

/// The wished bounds, with the present ones for those that it leaves out. It refuses a minimum above the maximum.
Result<Bounds> resolveBounds(const BoundsRequest& request, std::optional<int> min, std::optional<int> max);
/// Adds the changes of minimum and maximum, and the request that reverts them. A new bound that is absent stays as it
/// is.
void describeBounds(Plan& plan, const BoundsRequest& request, std::optional<int> min, std::optional<int> max,
                    std::optional<int> newMin, std::optional<int> newMax);
/// Takes the maximum out of a revert that would end some of `present`, such as "6 nodes". It refuses where that leaves
/// nothing to do.
Result<void> deferMaximum(Plan& plan, BoundsRequest& request, std::optional<int> min, const std::string& present);

Result<void> fillPlan(Plan& plan, const Planning& planning, const BoundsRequest& request);

} // namespace headroom
