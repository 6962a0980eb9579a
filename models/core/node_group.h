#pragma once

#include "core/autoscaling.h"
#include "core/node.h"
#include "core/pod.h"

#include <numeric>
#include <set>

namespace headroom {

enum class Provider { None, Custom, Eks, Eksctl, Kops, Gke, Aks, DigitalOcean, ClusterApi, Karpenter, Autoscaler };

/// Where the picture of a group's fresh node came from, best first.
enum class Origin { Live, Remembered, Declared, Catalogue };

enum class Accuracy {
    Exact,
    Estimate, ///< A request within the shape's `margin` of its room decides nothing.
    Unknown,
};

/// For an estimate whose error has not been measured.
inline constexpr double unmeasuredMargin = 0.05;

struct GpuHardware {
    std::string vendor;
    std::string model;
    std::optional<int> count;

    /// The resource under which its device plugin offers whole GPUs.
    std::string resourceName() const { return vendor == "habana" ? "habana.ai/gaudi" : vendor + ".com/gpu"; }
    bool operator==(const GpuHardware&) const = default;
};

/// One kind of node that a group can start.
struct NodeShape {
    Node node;
    Accuracy accuracy = Accuracy::Exact;
    bool observed = false;  ///< It is a copy of a real node, so it offers only what that node advertised.
    Records<Pod> residents; ///< The DaemonSet and static pods of that node.
    bool taintsKnown = true;
    std::string gap; ///< Why it may not be a shape that the group would start. Empty where it is.
    std::set<std::string, std::less<>> unknownResources;
    std::optional<GpuHardware> gpu;
    bool boots = true; ///< False where the group has no image for this instance type, or may not launch it.
    double margin = unmeasuredMargin; ///< The share of its room by which an estimate may be off.
};

/// The labels of a fresh node that are not settled in advance.
struct OpenLabels {
    /// The autoscaler picks a value that meets these requirements and suits the pod.
    std::map<std::string, Requirements, std::less<>> choices;
    /// Keys, or the starts of keys, whose values Headroom cannot tell.
    Strings unknownPrefixes;
    /// Keys that are absent for sure, whatever `unknownPrefixes` says.
    Strings absent;

    bool isUnknown(std::string_view key) const {
        return !includes(absent, key) &&
               std::ranges::any_of(unknownPrefixes, [&](const std::string& prefix) { return key.starts_with(prefix); });
    }
};

enum class ScaleUp { Idle, InProgress, Backoff, Unhealthy };

/// One entry of the Cluster Autoscaler's status. A GKE pool has one for each zone.
struct ScalingUnit {
    std::string name;
    std::string zone;
    std::optional<int> min;
    std::optional<int> max;
    int target = 0;
    int ready = 0;
    int registered = 0;
    int notStarted = 0;
    int longUnregistered = 0;
    ScaleUp scaleUp = ScaleUp::Idle;
    std::string errorCode;
    std::string errorMessage;

    bool isAtMax() const { return max && target >= *max; }
};

inline int sumOf(const std::vector<ScalingUnit>& units, int ScalingUnit::* count) {
    return std::accumulate(units.begin(), units.end(), 0,
                           [&](int sum, const ScalingUnit& unit) { return sum + unit.*count; });
}

/// What a config file says about the software that makes a group's GPUs usable.
struct GpuSetup {
    std::string missingDriver;  ///< Why its nodes get no driver, as a clause. Empty where they do, or may.
    std::string driverSetting;  ///< The line of the file that would install one.
    bool managedPlugin = false; ///< The platform runs the device plugin itself.
    std::optional<Tolerations> plannedPlugin; ///< The tolerations of a plugin that deploying the file installs.

    bool operator==(const GpuSetup&) const = default;
};

/// Where the Cluster Autoscaler's picture of a group with no nodes differs from the node that it would start.
struct TemplateFaults {
    Taints startupTaints;   ///< They go once a node runs, and the autoscaler does not know that.
    Labels untaggedLabels;  ///< No tag tells the autoscaler of them.
    bool isLeftOut = false; ///< It has none, and so does not list the group.
    std::string sizedBy;    ///< The one instance type of several that the autoscaler goes by.
};

struct NodeGroup {
    std::string name;
    Provider provider = Provider::None;
    Labels selector; ///< The label that picks this group's nodes, where there is one.
    Records<Node> nodes;

    std::optional<int> min;
    std::optional<int> max;
    std::string boundsNote;
    bool isMinCertain = false;   ///< `min` is the cloud's own, as of now, so a command may repeat it.
    bool hasFreshStatus = false; ///< Its units are from a status that the autoscaler keeps current.
    bool autoscaled = false;     ///< There is evidence of an autoscaler that grows it.
    std::string scalingGap;      ///< Why there may be one without such evidence, as a clause.
    std::vector<ScalingUnit> units;
    std::optional<int> size; ///< Its count of nodes. Where those cannot be listed, the autoscaler's count, if any.

    std::shared_ptr<const NodePool> pool;
    std::shared_ptr<const NodeClass> nodeClass;
    Records<NodeClaim> claims;

    std::optional<Origin> origin; ///< Absent where nothing tells what a fresh node looks like.
    std::string originDetail;
    std::string declaredIn;        ///< The config file that declares it, if any.
    std::vector<NodeShape> shapes; ///< Cheapest first. An unknown shape still holds the labels that are known.
    std::size_t catalogueSize = 0; ///< How many instance types a pool's requirements chose from.
    OpenLabels open;
    GpuSetup gpuSetup;

    Strings instanceTypes;
    Strings zones;
    std::optional<bool> spot;
    Labels labels; ///< Those that all its nodes share.
    Taints taints;
    Strings startupTaints; ///< Keys, or the starts of keys, that its autoscaler has been told go by themselves.
    TemplateFaults templateFaults;

    /// Whether the taint marks a passing state of one of its nodes.
    bool isPassing(const Taint& taint) const { return taint.isTransient() || isStartupTaint(taint); }
    bool isStartupTaint(const Taint& taint) const {
        return std::ranges::any_of(startupTaints, [&](const std::string& key) { return taint.key.starts_with(key); });
    }
};

} // namespace headroom
