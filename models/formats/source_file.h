#pragma once

#include "core/result.h"

namespace headroom {

/// Refuses a file that only Jsonnet or Terraform can evaluate, with the command that makes a readable one of it.
Result<void> refuseSourceFile(const std::string& path);

} // namespace headroom
