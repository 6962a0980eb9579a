#pragma once

#include "diagnosis/evidence.h"
#include "diagnosis/fix.h"

namespace headroom {

/// How far an obstacle puts a group from being the one that the pod was meant for. A group's weights add up.
enum class Weight {
    None = 0,
    Ceiling = 10,
    Unavailable = 20,
    Unexplained = 25,
    Component = 30,
    Full = 40,
    Elsewhere = 60,
    TooLarge = 110,
    Taint = 120,
    WrongHardware = 350,
    UnknownGroup = 1000,
};

/// One thing that keeps a pod from running, and what to do about it.
struct Finding {
    Evidence evidence;
    Outlook outlook = Outlook::Unknown;
    Weight weight = Weight::Unexplained;
    Fix fix = fix::Investigate();

    Cause cause() const;
    bool operator==(const Finding& other) const;
};

/// For a pod that only has to wait.
Finding waitingFor(Evidence evidence);

} // namespace headroom
