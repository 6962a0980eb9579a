#pragma once

#include "actions/request.h"
#include "ctl/reading.h"
#include "options/program.h"

namespace headroom {

using MakeRequest = std::function<Result<ActionRequest>(const Opened&)>;

/// Opens the cluster, prints the request's plan, asks, and carries it out. Returns the exit code.
Result<int> act(const Invocation& call, const MakeRequest& makeRequest);

/// `own`, and then the flags of every action.
Flags withActingFlags(Flags own);
Flag cloudFlag();
Labels cloudNamesIn(const Invocation& call);

} // namespace headroom
