#pragma once

#include "actions/plan.h"

namespace headroom {

/// The placeholders of a warm-up. Each holds one node.
struct Placeholders {
    Pod pod;
    int count = 0;
    Json pullSecrets;
};

/// A pod that goes where `user` goes, pulls its image, and takes so many of its seats: in one container, or in one
/// for each.
Pod placeholderFor(const Pod& user, std::int64_t seats, const std::string& warmUpName, bool isSplit);
/// The objects that run them from the warm-up's start to its end, with nothing else running.
CreateStep warmUpObjects(const WarmUp& warmUp, const Placeholders& placeholders, Time now);
CreateStep priorityClassObject(const PriorityClass& priority);

} // namespace headroom
