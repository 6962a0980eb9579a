#pragma once

#include "preflight/preflight.h"
#include "profiles/config_draft.h"
#include "support/scratch.h"

namespace headroom::test {

/// Config files in a scratch folder, opened and checked as the product does it.
class OpenConfig {
public:
    explicit OpenConfig(const Strings& layers);

    const HubConfig& config() const { return *draft.config().value(); }
    const std::string& text(std::size_t layer = 0) const { return draft.texts()[layer].bytes; }
    Preflight check() const;
    /// Each finding as "error taint 12": its gravity, code and line.
    Strings findings() const;
    ProfileFinding finding(std::string_view code) const;
    /// Of the first combination of the first profile.
    PodRequirements requirements() const;
    /// Applies a change locally, and returns the lines of the diff that it makes.
    Strings apply(const Result<ConfigChange>& change);
    Strings repair(std::string_view code) { return apply(finding(code).repair.value().change); }

    Scratch scratch;
    ConfigDraft draft;
    GroupTemplates groups;
    std::optional<ClusterModel> cluster;
};

/// The lines of a diff that start with + or -, without its heading.
Strings changedLines(const std::string& diff);

} // namespace headroom::test
