#pragma once

#include "analysis/cluster_view.h"

namespace headroom {

/// Something in a cluster that a search found.
struct SearchHit {
    enum class Kind { Group, DaskCluster, User, Node, Pod };

    Kind kind = Kind::Pod;
    std::string name;
    std::string detail;
    std::string ns;       ///< Empty where it belongs to no namespace.
    AlertSubject subject; ///< For a pod, the pending pods that it is among, or its node.
};

/// Whether the text holds every word, in any case.
bool holdsWords(std::string_view text, const Strings& words);
/// At most `most` of each kind. An exact name comes first.
std::vector<SearchHit> searchCluster(const ClusterView& view, const Strings& words, std::size_t most);

} // namespace headroom
