#pragma once

#include "core/pod.h"

namespace headroom {

/// What ends with a pod, gravest first.
enum class EvictionRisk {
    HubServer,
    Dask,
    Ray,
    NotSafeToEvict,
    DoNotDisrupt,
    Job,
    EmptyDir,
    EphemeralVolume,
    NoController
};

/// Absent for a pod that its controller starts again elsewhere with nothing lost.
std::optional<EvictionRisk> evictionRiskOf(const Pod& pod);
/// Whether somebody's work would end with its node.
bool holdsWork(const Pod& pod);
/// As a clause: "its emptyDir is deleted with it".
std::string describe(EvictionRisk risk, const Pod& pod);

} // namespace headroom
