#pragma once

#include "ui/workspace/workspace.h"

namespace headroom {

struct Capture {
    ClusterSnapshot cluster;
    std::string text; ///< As a snapshot file.
};

/// The window keeps records, not the objects that they came from, so this job reads those again. It blocks.
std::function<Result<Capture>(const std::stop_token&)> captureJob(const Workspace& workspace);

} // namespace headroom
