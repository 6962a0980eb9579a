#pragma once

#include "core/cluster_snapshot.h"
#include "core/group_template.h"
#include "platforms/cloud_tool.h"
#include "platforms/provisioner.h"

#include <functional>

namespace headroom {

struct GroupId {
    Provider provider = Provider::None;
    std::string name;
    bool nameIsGuess = false; ///< The cloud cut the name short, so the pool's label may hold a longer one.
};

/// All that can help to name a group.
struct NamingClues {
    const ClusterSnapshot& snapshot;
    const std::vector<ScalingUnit>& units;
    const GroupTemplates& known;
};

/// Gives the group of an autoscaler's entry, or nothing for an entry of another platform.
using UnitNamer = std::function<std::optional<GroupId>(const ScalingUnit&)>;

/// A group's bounds, as its entries in the autoscaler's status show them.
struct ReportedBounds {
    std::optional<int> min;
    std::optional<int> max;
    bool mayHideMinimum = false;
    std::string note;
};

/// Adds up the entries' bounds. A sum is absent where one of its parts is.
ReportedBounds summedBounds(const std::vector<ScalingUnit>& units);

/// What Headroom knows about one Provider. A function is null where the platform has no such rule.
struct Platform {
    Provider id = Provider::None;
    bool isFallback = false; ///< It holds the nodes that no platform claims.

    Strings poolLabels; ///< Each names a node's group. The first is the group's selector.
    /// The group of a node that has no such label. Empty for a node of another platform.
    std::string (*groupOfNode)(const Node&, const NamingClues&) = nullptr;
    std::string unitPattern; ///< Captures the group's name from that of an autoscaler's entry.
    /// Where no pattern will do. It is called once for a snapshot, and may return an empty function.
    UnitNamer (*unitNamer)(const NamingClues&) = nullptr;
    /// The last resort: whether the entry is that of this node's group.
    bool (*ownsUnit)(const Node&, const std::string& group, const ScalingUnit&) = nullptr;

    Strings labelPrefixes;      ///< Of the labels that it adds to those that a file names.
    Strings capacityTypeLabels; ///< Each says whether a node is spot or not.
    Labels spotLabels;          ///< Only spot nodes have one. An empty value stands for any.
    /// Adds the labels and taints that it gives to a group of this capacity type.
    void (*markCapacityType)(GroupTemplate&, bool spot) = nullptr;
    bool runsDevicePlugin = false; ///< Itself, under selectors that only its own nodes meet.

    bool hasNodePools = false;      ///< Its own controller picks each node's type, with no Cluster Autoscaler.
    bool checksLocalStorage = true; ///< Its autoscaler keeps a node up for a pod's local data, unless a flag says no.
    bool hasZonalBounds = false;    ///< A group's bounds are either for each zone or for all together.
    ReportedBounds (*readBounds)(const std::vector<ScalingUnit>&) = summedBounds;
    /// Set where a group's bounds are annotations of an object in the cluster.
    std::string minAnnotation;
    std::string maxAnnotation;
    std::optional<CloudTool> tool;

    Provisioners (*provisioners)(const ClusterSnapshot&, const std::vector<ScalingUnit>&) = nullptr;
    /// The tags or annotations that tell the Cluster Autoscaler what a group with no nodes offers.
    Labels (*templateTags)(const Labels& labels, const Resources& resources) = nullptr;
    bool runsAutoscaler = false; ///< Out of sight, so that only the provider can restart it or set its flags.
    bool sizesByFirstType =
        false;                    ///< The autoscaler pictures a group of several instance types, at zero, as its first.
    std::string gpuDriverSetting; ///< What gives a group's nodes the driver.
    std::string maxPodsSetting;   ///< What sets the pods to a node.
    std::string clusterLimitSetting =
        "the autoscaler's --max-nodes-total, --cores-total, --memory-total or --gpu-total";
};

/// One row for each Provider. Where two would claim a node, the earlier wins.
const std::vector<Platform>& platforms();
const Platform& platformOf(Provider provider);

Strings allPoolLabels();
/// Absent where no label tells.
std::optional<bool> isSpot(const Labels& labels);
/// Whether the status shows that each zone has these bounds, rather than all zones together.
bool hasBoundsPerZone(const NodeGroup& group);
bool haveEqualMaxima(const std::vector<ScalingUnit>& units);

} // namespace headroom
