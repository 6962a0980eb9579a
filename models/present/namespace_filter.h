#pragma once

#include <string_view>

namespace headroom {

/// Whether something of the namespace `own` is listed under a filter. What belongs to no namespace always is.
inline bool passesFilter(std::string_view own, std::string_view filter) {
    return filter.empty() || own.empty() || own == filter;
}

} // namespace headroom
