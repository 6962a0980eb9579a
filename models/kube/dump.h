#pragma once

#include "kube/store.h"

namespace headroom {

/// Reads files and folders as `kubectl get -o json|yaml` or `headroomctl snapshot` writes them.
Result<ClusterSnapshot> readDump(const Strings& paths, const ObjectTap& tap = {});
/// Whether a file of this name is read when its folder is.
bool isDumpFile(const std::string& path);
Result<ClusterSnapshot> readDumpText(std::string_view text, const std::string& name, const ObjectTap& tap = {});

} // namespace headroom
