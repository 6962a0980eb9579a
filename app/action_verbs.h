#pragma once

#include "verbs.h"

namespace headroom::verb {

// Each prints its plan, asks, and carries it out.
Result<int> retire(const Invocation& call);
Result<int> bounds(const Invocation& call);
Result<int> drain(const Invocation& call);
Result<int> cordon(const Invocation& call);
Result<int> uncordon(const Invocation& call);
Result<int> revert(const Invocation& call);

} // namespace headroom::verb
