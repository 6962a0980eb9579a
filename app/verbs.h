#pragma once

#include "options.h"

namespace headroom {

struct Invocation {
    SourceOptions source;
    bool json = false;
    Strings manifests;
    std::string outputFile;
};

/// Each prints its answer and returns the exit code.
namespace verb {
Result<int> contexts(const Invocation& call);
Result<int> groups(const Invocation& call);
Result<int> gpus(const Invocation& call);
Result<int> pending(const Invocation& call);
Result<int> fit(const Invocation& call);
Result<int> snapshot(const Invocation& call);
} // namespace verb

} // namespace headroom
