#pragma once

#include "core/result.h"
#include "core/timestamp.h"

#include <initializer_list>

namespace headroom {

class Database;

/// A free name under which to keep the damaged file at `path`.
std::string damagedName(const std::string& path);
/// Copies every row that can still be read from the damaged file, and records which tables were whole.
Result<void> salvage(const std::string& damaged, const std::string& keptAs, Database& into);
/// Fails where these tables may lack rows from `since` on, for as long as the damaged file that had them lies beside.
Result<void> checkWhole(const std::string& path, std::initializer_list<const char*> tables, Time since = {});

} // namespace headroom
