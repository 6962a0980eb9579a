#pragma once

#include "core/cluster_snapshot.h"
#include "formats/json.h"

#include <set>

namespace headroom {

/// Replaces the names of a cluster's hub and Dask Gateway users with "anon-1", "anon-2" and so on, wherever they stand
/// as a word: in the names of pods and claims, in labels and in messages.
class Anonymiser {
public:
    explicit Anonymiser(const ClusterSnapshot& snapshot);

    std::string text(std::string_view original) const;
    /// Keys stay as they are, but for the "namespace/name" under which an object is kept.
    Json value(const Json& original) const;
    /// The text of a snapshot, which then gives the same answers under the other names.
    std::string snapshot(std::string_view original) const;

private:
    void learn(const Object& object, std::string_view objectName);
    const std::string& pseudonymOf(const std::string& user);

    std::map<std::string, std::string, std::less<>> m_pseudonyms; ///< By each spelling of a name.
    std::set<std::size_t, std::greater<>> m_lengths;
    std::set<std::string, std::less<>> m_commonWords; ///< Replaced only where they are sure to mean the user.
    int m_count = 0;
};

} // namespace headroom
