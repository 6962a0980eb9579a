#pragma once

#include "ctl/reading.h"
#include "options/invocation.h"
#include "preflight/preflight.h"
#include "profiles/config_draft.h"
#include "profiles/releases.h"

namespace headroom {

/// All that a command on profiles has been pointed at.
struct ProfileInputs {
    std::optional<Opened> cluster;
    GroupTemplates groups;
    std::optional<HubRelease> hub;
    std::optional<ConfigDraft> deployed;
    std::optional<ConfigDraft> files;
    Prices prices;

    static Result<ProfileInputs> gather(const Invocation& call, const Strings& paths, bool needsCluster);

    const ConfigDraft& draft() const { return files ? *files : deployed.value(); }
    const HubConfig& config() const { return **draft().config(); }
    Preflight check() const;
};

} // namespace headroom
