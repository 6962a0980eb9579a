#pragma once

#include "actions/plan.h"

namespace headroom {

struct Bounds {
    int min = 0;
    int max = 0;
};

/// The wished bounds, with the present ones for those that it leaves out. It refuses a minimum above the maximum.
Result<Bounds> resolveBounds(const BoundsWish& wish, std::optional<int> min, std::optional<int> max);
/// Adds the changes of minimum and maximum, and the wish that reverts them.
void describeBounds(Plan& plan, const BoundsWish& wish, std::optional<int> min, std::optional<int> max, Bounds bounds);

Result<void> fillPlan(Plan& plan, const Planning& planning, const BoundsWish& wish);

} // namespace headroom
