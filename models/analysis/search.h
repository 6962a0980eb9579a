#pragma once

#include "analysis/cluster_view.h"

namespace headroom {

/// Something in a cluster, and where the window shows it.
struct SearchHit {
    enum class Kind { Group, DaskCluster, User, Node, Pod };

    Kind kind = Kind::Pod;
    std::string name;
    std::string detail;
    std::string ns; ///< Set where the page lists it only in that namespace.
    Page page = Page::Groups;
    std::string row;
    std::string innerRow; ///< In the page's second table.
};

/// Whether the text holds every word, in any case.
bool holdsWords(std::string_view text, const Strings& words);
/// At most `most` of each kind. An exact name comes first.
std::vector<SearchHit> searchCluster(const ClusterView& view, const Strings& words, std::size_t most);

} // namespace headroom
