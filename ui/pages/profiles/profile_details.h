#pragma once

#include "advice/sizing.h"
#include "present/document/parts.h"
#include "profiles/config_draft.h"
#include "profiles/drift.h"

namespace headroom {

Severity severityOf(const ProfileFinding& finding);
/// "Fits", "Cannot run". A combination that fits with a warning has that warning's severity.
State stateOf(const ProfileCheck& profile, const ResolvedCheck& check);
/// The gravest first, with those about the file as a whole. A command::Repair names one by its position here.
ProfileFindings findingsOn(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check);
Document profileDetails(const Preflight& preflight, const ProfileCheck& profile, const ResolvedCheck& check,
                        const std::optional<std::vector<Drift>>& drift, const Sizing* sizing);

/// The layer and the line at which a draft's text is broken.
std::optional<std::pair<std::size_t, std::size_t>> faultOf(const ConfigDraft& draft);
Document faultDetails(const ConfigDraft& draft);

} // namespace headroom
