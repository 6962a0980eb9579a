#pragma once

#include "invocation.h"

namespace headroom::verb {

Result<int> usage(const Invocation& call);

} // namespace headroom::verb
