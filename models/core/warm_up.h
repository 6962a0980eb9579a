#pragma once

#include "core/object.h"

namespace headroom {

/// The label of every object of a warm-up, with its name; and the annotation on the one that owns the others.
inline constexpr auto warmUpKey = "headroom/warm-up";

/// The Job or the CronJob that stands for a warm-up.
struct WarmUp : Object {
    std::string profile;
    int seats = 0;
    int seatsEach = 0; ///< Of one placeholder.
    Time start;        ///< Its first, where it is weekly.
    Seconds length{0};
    std::string weeklyIn; ///< The time zone of its schedule. Empty where it runs once.
};

} // namespace headroom
