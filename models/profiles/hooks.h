#pragma once

#include "profiles/yaml/path.h"

namespace headroom {

/// Python in a hub's values that may change its profiles or their pods.
struct Hook {
    std::string name;
    YamlPath path;    ///< Within the chart's values.
    std::string word; ///< What it mentions.
};

std::vector<Hook> findHooks(const Json& values);

} // namespace headroom
