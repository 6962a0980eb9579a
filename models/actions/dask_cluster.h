#pragma once

#include "actions/plan.h"
#include "dask/layout.h"

namespace headroom {

/// The cluster of this name, as the analysis has it.
Result<const DaskLayout*> findCluster(const Analysis& analysis, const std::string& ns, const std::string& name);
ObjectRef refTo(const DaskLayout& layout);

/// One Dask cluster's objects, straight from the API server.
Result<DaskLayout> readLayout(ClusterClient& cluster, const ObjectRef& object);
/// The same for the cluster that the analysis knows by this name.
Result<DaskLayout> readLayout(const Planning& planning, const std::string& ns, const std::string& name);

} // namespace headroom
