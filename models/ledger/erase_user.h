#pragma once

#include "core/result.h"
#include "core/timestamp.h"

namespace headroom {

/// Erases the user and their Dask clusters from all of a cluster's history but its action log. Returns how many starts
/// they had.
Result<std::int64_t> eraseUser(const std::string& database, const std::string& user, Time now);

} // namespace headroom
