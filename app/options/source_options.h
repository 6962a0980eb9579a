#pragma once

#include "session/session_options.h"

namespace headroom {

/// The flags that both programs take.
struct SourceOptions {
    std::string kubeconfig;
    std::string context;
    std::string ns;
    Strings dumps;
    Strings groupFiles;
    std::string groupLabel;
    bool readOnly = false;

    Prices prices;
    std::string prometheus;

    /// Whether a flag names a cluster or a dump. Without one, the current context would be used.
    bool namesCluster() const { return !dumps.empty() || !kubeconfig.empty() || !context.empty(); }
    /// Reads the group files. The result is for mergeOptions().
    Result<ViewOptions> readViewOptions() const;
};

std::string dataFolder();
std::string settingsPath();

} // namespace headroom
