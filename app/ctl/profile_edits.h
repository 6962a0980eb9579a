#pragma once

#include "ctl/profile_inputs.h"
#include "profiles/fields.h"

namespace headroom {

// The commands that change a profile's file.

Result<int> setProfile(const Invocation& call);
Result<int> sizeProfiles(const Invocation& call);

// What they share.

/// The one that --profile and --choice name.
Result<Subject> subjectOf(const HubConfig& config, const Invocation& call);
/// It warns where anchors share the value, and heeds --all-users.
Result<void> applyChange(const Invocation& call, ConfigDraft& draft, const ConfigChange& change);
/// Shows the diff of `edited`, asks, and saves. `answer` gets the keys that tell how it went.
Result<int> concludeEdit(const Invocation& call, ProfileInputs& inputs, const Preflight& old,
                         const Result<void>& edited, Json answer = Json::object());

} // namespace headroom
