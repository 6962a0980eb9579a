#pragma once

#include "core/result.h"

namespace headroom {

/// Fills a new database from a file that resources/example/history.py wrote.
Result<void> importHistory(const std::string& file, const std::string& database);

} // namespace headroom
