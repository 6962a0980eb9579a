#pragma once

#include "preflight/preflight.h"
#include "profiles/config_draft.h"
#include "profiles/drift.h"
#include "ui/common/blocks.h"

namespace headroom {

// A button's action is one of these words, and the position of its finding in remarksOn().
inline constexpr std::string_view repairAction = "repair ";
inline constexpr std::string_view lineAction = "line ";
inline constexpr auto faultAction = "fault";

Severity severityOf(const ProfileFinding& finding);
/// "Fits", "Cannot run". A combination that fits with a warning has that warning's severity.
State stateOf(const ProfileCheck& profile, const ResolvedCheck& check);
/// The gravest first, with those about the file as a whole.
ProfileFindings findingsOn(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check);
Blocks profileBlocks(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check,
                     const std::optional<std::vector<Drift>>& drift);

/// The layer and the line at which a draft's text is broken.
std::optional<std::pair<std::size_t, std::size_t>> faultOf(const ConfigDraft& draft);
Blocks faultBlocks(const ConfigDraft& draft);

} // namespace headroom
