#pragma once

#include "core/node_group.h"

namespace headroom {

/// What is known about a group from outside the cluster's present state: a node seen earlier, a config file or a form.
struct GroupTemplate {
    std::string name;
    Provider provider = Provider::None;
    Origin origin = Origin::Declared;
    std::string source; ///< The node's or the file's name.
    std::optional<Time> seen;
    Strings unitNames; ///< Its entries in the Cluster Autoscaler's status.

    Strings instanceTypes;
    Labels labels;
    Taints taints;
    Strings zones;
    bool labelsUnknown = false; ///< A plan leaves them open until it is applied.
    bool taintsUnknown = false;
    std::optional<bool> spot;
    std::optional<int> min;
    std::optional<int> max;
    std::optional<int> maxPods;
    std::optional<GpuHardware> gpu; ///< Where the instance type does not tell.
    Resources gpuResources;         ///< Where GPUs are split or shared: what the node offers in their place.
    GpuSetup gpuSetup;

    Resources capacity; ///< Of a node that was seen.
    Resources allocatable;
    bool onlyIfListed = false;    ///< It describes a group that the cluster lists, and adds none of its own.
    bool mayHaveSiblings = false; ///< Its file shows only the groups that change.
    Labels untaggedLabels; ///< Those of `labels` that the Cluster Autoscaler cannot see while the group has no node.

    bool operator==(const GroupTemplate&) const = default;
};

using GroupTemplates = std::vector<GroupTemplate>;

std::string_view providerName(Provider provider);
std::optional<Provider> parseProvider(std::string_view name);
std::string_view originName(Origin origin);
std::optional<Origin> parseOrigin(std::string_view name);

} // namespace headroom
