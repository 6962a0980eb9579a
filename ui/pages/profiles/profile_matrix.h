#pragma once

#include "preflight/preflight.h"
#include "profiles/drift.h"
#include "ui/widgets/table_model.h"

namespace headroom {

/// A row for each combination of each profile, and a column for each group that any of them selects.
struct ProfileMatrix {
    ProfileMatrix(const Preflight& preflight, const std::vector<Drift>& drift);

    static std::string rowId(std::size_t profile, std::size_t resolved);
    static std::pair<std::size_t, std::size_t> positionsIn(std::string_view rowId);

    std::vector<doc::Column> columns;
    std::vector<doc::Row> rows;
};

} // namespace headroom
