#pragma once

#include "platforms/platform.h"

namespace headroom {

/// Tells which group a node, or an entry of the autoscaler's status, belongs to.
class GroupNamer {
public:
    /// `customLabel` groups the nodes that no platform claims.
    GroupNamer(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units, const GroupTemplates& known,
               std::string customLabel);

    GroupId of(const Node& node) const;
    GroupId of(const ScalingUnit& unit) const;

private:
    GroupId matchByNodes(const ScalingUnit& unit) const;

    NamingClues m_clues;
    std::string m_customLabel;
    std::vector<UnitNamer> m_unitNamers;
};

} // namespace headroom
