#pragma once

#include "options/invocation.h"

namespace headroom {

struct NamedContext {
    std::string name;
    Result<SessionOptions> options;
};

/// Those that --context and --all-contexts name, each once; or else the current one. Each has a login of its own,
/// which never asks on the terminal.
Result<std::vector<NamedContext>> namedContexts(const Invocation& call);

} // namespace headroom
