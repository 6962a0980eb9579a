#pragma once

#include "present/document/parts.h"
#include "profiles/drift.h"
#include "ui/pages/profiles/profile_sizes.h"

namespace headroom {

std::vector<doc::Column> profileColumns();
/// One for each combination of each profile's choices.
std::vector<doc::Row> profileRows(const Preflight& preflight, const std::vector<Drift>& drift,
                                  const ProfileSizes& sizes);

std::string profileRowId(std::size_t profile, std::size_t resolved);
std::pair<std::size_t, std::size_t> positionsInRow(std::string_view id);

} // namespace headroom
