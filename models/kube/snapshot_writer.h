#pragma once

#include "kube/store.h"

namespace headroom {

inline constexpr int snapshotFormat = 1;

/// Collects objects as they are read, each cut down to the fields that answers depend on, and writes them as one List.
class SnapshotWriter {
public:
    /// The tap must not outlive this.
    ObjectTap tap();
    std::string text(const ClusterSnapshot& snapshot) const;

private:
    std::map<std::pair<Kind, std::string>, std::string> m_objects;
};

} // namespace headroom
