#pragma once

#include "actions/request.h"
#include "diagnosis/fix.h"

namespace headroom {

/// The action that carries a fix out, where Headroom has one.
std::optional<ActionRequest> requestFor(const Fix& fix);

} // namespace headroom
