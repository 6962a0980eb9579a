#pragma once

#include "actions/run.h"

namespace headroom {

std::string planText(const Plan& plan);
std::string receiptText(const Receipt& receipt);
std::string logText(const LoggedActions& actions);

// Scripts depend on these keys: add to them, and never rename or remove one.
/// `plan` is null where none could be made.
Json actionJson(const std::string& context, const Plan* plan, const Receipt& receipt);
Json logJson(const std::string& context, const LoggedActions& actions);

} // namespace headroom
