#pragma once

#include "actions/plan.h"

namespace headroom {

struct Bounds {
    int min = 0;
    int max = 0;
};

/// The wished bounds, with the present ones for those that it leaves out. It refuses a minimum above the maximum.
Result<Bounds> resolveBounds(const BoundsWish& wish, std::optional<int> min, std::optional<int> max);
/// Adds the changes of minimum and maximum, and the wish that reverts them. A new bound that is absent stays as it is.
void describeBounds(Plan& plan, const BoundsWish& wish, std::optional<int> min, std::optional<int> max,
                    std::optional<int> newMin, std::optional<int> newMax);
/// Takes the maximum out of a revert that would end some of `present`, such as "6 nodes". It refuses where that leaves
/// nothing to do.
Result<void> deferMaximum(Plan& plan, BoundsWish& wish, std::optional<int> min, const std::string& present);

Result<void> fillPlan(Plan& plan, const Planning& planning, const BoundsWish& wish);

} // namespace headroom
