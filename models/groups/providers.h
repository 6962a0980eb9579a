#pragma once

#include "core/cluster_snapshot.h"
#include "core/group_template.h"

namespace headroom {

struct GroupId {
    Provider provider = Provider::None;
    std::string name;
    bool nameIsGuess = false; ///< The cloud cut the name short, so the pool's label may hold a longer one.
};

/// The label that names a node's group on this platform. Empty where there is none.
std::string_view poolLabel(Provider provider);
Strings allPoolLabels();

/// GKE cuts the cluster's and the pool's name once they pass 32 characters together.
inline constexpr std::size_t longestWholeGkeStem = 35;
/// "gke-CLUSTER-POOL", from the name of a node or of an instance group.
std::string gkeStem(const std::string& name);

/// Tells which group a node, or an entry of the autoscaler's status, belongs to.
class GroupNamer {
public:
    /// `customLabel` groups the nodes that no platform claims.
    GroupNamer(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units, const GroupTemplates& known,
               std::string customLabel);

    GroupId of(const Node& node) const;
    GroupId of(const ScalingUnit& unit) const;

private:
    std::string machineGroupOf(const Node& node) const;
    GroupId gkePool(const std::string& instanceGroup) const;
    GroupId matchByNodes(const ScalingUnit& unit) const;
    void learnGkeNames();

    const ClusterSnapshot& m_snapshot;
    const std::vector<ScalingUnit>& m_units;
    const GroupTemplates& m_known;
    std::string m_customLabel;
    std::map<std::string, std::string> m_gkePools; ///< By "gke-CLUSTER-POOL" as it is cut in names.
    std::set<std::string> m_gkePrefixes;           ///< "gke-CLUSTER-".
    std::set<std::string> m_gkeCandidates;         ///< Pool names that files and pods mention.
};

} // namespace headroom
