#pragma once

#include "profiles/change.h"

namespace headroom {

/// A text that users read when they choose, and that still names a size which has been changed.
struct StaleText {
    std::size_t profile = 0; ///< Its position in the config.
    std::string text;
    std::string mended;
    ConfigChange change;
};

/// The descriptions, and the names of choices, of `edited` that give an amount of memory or CPU of `original`.
std::vector<StaleText> findStaleTexts(const HubConfig& original, const HubConfig& edited);

} // namespace headroom
