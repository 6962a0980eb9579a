#pragma once

#include "core/quantity.h"
#include "core/taint.h"
#include "formats/json.h"

namespace headroom {

// KubeSpawner and Dask Gateway do not read Kubernetes quantities: their G is 2^30, and Gi is an error.

/// A number of bytes, or a string that ends in K, M, G or T.
std::optional<Quantity> spawnerBytes(const Json& value);
/// A number. Nebari also takes a string that holds one.
std::optional<Quantity> spawnerCores(const Json& value, bool takesText);
/// In the manner of `example`: a number of bytes where that is one, and otherwise with a unit.
Json spellBytes(Quantity amount, const Json& example);
Json spellCores(Quantity amount);

Json tolerationJson(const Toleration& toleration);

} // namespace headroom
