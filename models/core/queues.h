#pragma once

#include "core/object.h"

namespace headroom {

/// An admission check of Kueue that is not Ready.
struct AdmissionCheck {
    std::string name;
    std::string message;
    bool isRejected = false;
};

/// Kueue's Workload, which stands in a queue for a job or for pods.
struct QueuedWorkload : Object {
    std::vector<Owner> owners;
    std::string queue;
    bool active = true;
    std::vector<AdmissionCheck> openChecks;
};

struct LocalQueue : Object {
    std::string clusterQueue;
};

} // namespace headroom
