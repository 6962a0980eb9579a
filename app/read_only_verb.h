#pragma once

#include "invocation.h"

namespace headroom::verb {

Result<int> readOnly(const Invocation& call);

} // namespace headroom::verb
