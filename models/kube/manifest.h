#pragma once

#include "core/pod.h"
#include "core/result.h"

namespace headroom {

/// A pod that somebody might create: one as written, or the one that a workload's template makes.
struct Manifest {
    std::string kind;
    Pod pod;
    std::int64_t replicas = 1; ///< How many such pods run at once.
};

/// Reads pods and workloads, and passes over other kinds. `ns` is for those that name no namespace.
Result<std::vector<Manifest>> readManifests(std::string_view text, const std::string& name, const std::string& ns);

} // namespace headroom
