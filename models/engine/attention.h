#pragma once

#include "engine/analysis.h"

namespace headroom {

/// What an operator should look at, most urgent first.
std::vector<Attention> findAttention(const Analysis& analysis);

} // namespace headroom
