#pragma once

#include "core/object.h"
#include "core/resources.h"
#include "core/taint.h"

namespace headroom {

struct DisruptionBudget : Object {
    LabelSelector pods;
    int disruptionsAllowed = 0;
};

struct Quota : Object {
    Resources hard;
    Resources used;
    bool scoped = false; ///< It counts only some of its namespace's pods.
};

/// The defaults and bounds that a LimitRange gives to containers.
struct LimitRange : Object {
    Resources defaultRequests;
    Resources defaultLimits;
    Resources min;
    Resources max;
};

struct PriorityClass : Object {
    int value = 0;
    bool globalDefault = false;
    bool preempts = true;
};

struct RuntimeClass : Object {
    Resources overhead;
    Labels nodeSelector;
    Tolerations tolerations;
};

} // namespace headroom
