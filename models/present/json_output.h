#pragma once

#include "analysis/analysis.h"
#include "formats/json.h"
#include "kube/manifest.h"
#include "kubeconfig/kubeconfig.h"

namespace headroom {

/// A manifest after admission, with where it would land.
struct Trial {
    Manifest manifest;
    Diagnosis diagnosis;
};

// Scripts depend on these keys: add to them, and never rename or remove one. docs/command-line.md lists them.
Json contextsJson(const Kubeconfig& config, const std::string& current);
Json groupsJson(const Analysis& analysis);
Json gpusJson(const Analysis& analysis, const std::string& ns);
Json pendingJson(const Analysis& analysis, const std::string& ns);
Json fitJson(const Analysis& analysis, const std::vector<Trial>& trials);
Json snapshotJson(const Analysis& analysis, const std::string& file);

} // namespace headroom
