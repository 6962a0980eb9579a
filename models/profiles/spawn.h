#pragma once

#include "core/pod.h"
#include "profiles/resolved_profile.h"

namespace headroom {

/// The pod that KubeSpawner or Dask Gateway would ask for, without its volumes. An amount that they would refuse is
/// left out, and so is a key that the API server would drop.
Json manifestOf(const ResolvedProfile& resolved, Role role);
/// It fails where the API server would refuse that manifest.
Result<Pod> podOf(const ResolvedProfile& resolved, Role role, const std::string& ns);

/// From KubeSpawner 7 a list may be written as a map, whose values count in the order of their keys.
Json asList(const Json& value);

} // namespace headroom
