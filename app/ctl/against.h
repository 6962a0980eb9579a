#pragma once

#include "options/program.h"
#include "profiles/config_draft.h"

namespace headroom {

// --against, which chooses the basis of profile checks.

Flag againstFlag();
Result<void> checkAgainst(const Invocation& call);
/// By the flag, or else by the default that the window has too. The draft's config must be readable.
bool judgesOnCluster(const Invocation& call, const ConfigDraft& draft);

} // namespace headroom
