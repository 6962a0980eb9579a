#pragma once

#include "profiles/yaml/path.h"

namespace headroom {

/// Code in a hub's values that may change its profiles, or where their pods run.
struct Hook {
    std::string name;
    YamlPath path;       ///< Within the chart's values.
    std::string setting; ///< What it may set. Empty where it runs other code, which may set anything.

    /// Python that raises the same doubt, and holds nothing else of the hub's.
    std::string standIn() const { return setting.empty() ? "exec(hidden)" : "c.KubeSpawner." + setting + " = hidden"; }
};

std::vector<Hook> findHooks(const Json& values);
/// Whether the hub's Python holds this text anywhere.
bool pythonMentions(const Json& values, std::string_view text);

} // namespace headroom
