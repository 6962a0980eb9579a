#pragma once

#include "core/object_ref.h"
#include "core/pod.h"

#include <variant>

namespace headroom {

namespace fix {

/// What a group's nodes would advertise.
struct GpuOffer {
    std::string group;
    std::string node; ///< The one that was looked at, if any.
    std::string resource;
    Quantity count;
    bool operator==(const GpuOffer&) const = default;
};

/// Nothing needs changing.
struct Wait {
    bool operator==(const Wait&) const = default;
};

/// Somebody must look further, so there is nothing to replay.
struct Investigate {
    bool operator==(const Investigate&) const = default;
};

// Changes to the pod.

struct EditPod {
    PodRequirements requirements; ///< As they are afterwards.
    Resources requests;           ///< Those to write, where they change.
    std::string container;        ///< Where to write them. Empty for the pod as a whole.
    bool operator==(const EditPod&) const = default;
};

struct DropAntiAffinity {
    std::string pod; ///< The path of another pod, whose rule it is.
    bool operator==(const DropAntiAffinity&) const = default;
};

// Changes to a node.

struct Uncordon {
    std::string node;
    bool operator==(const Uncordon&) const = default;
};

struct FreeRoom {
    std::string node;
    Resources amounts;
    bool operator==(const FreeRoom&) const = default;
};

struct RaiseAttachLimit {
    std::string node;
    std::string driver;
    int limit = 0;
    bool operator==(const RaiseAttachLimit&) const = default;
};

// Changes to a group.

struct SetBounds {
    std::string group;
    int max = 0;   ///< Of the whole group.
    int zones = 0; ///< Set where its bounds are for each of so many zones.
    bool operator==(const SetBounds&) const = default;
};

struct AddNode {
    std::string group;
    bool operator==(const AddNode&) const = default;
};

struct AddZone {
    std::string group;
    bool operator==(const AddZone&) const = default;
};

struct SetMaxPods {
    std::string group;
    Quantity pods;
    bool operator==(const SetMaxPods&) const = default;
};

struct SetLimits {
    std::string group;
    Resources limits;
    bool operator==(const SetLimits&) const = default;
};

struct SetMinValues {
    std::string group;
    std::string key;
    int count = 0;
    bool operator==(const SetMinValues&) const = default;
};

struct LiftPodLimit {
    std::string group;
    bool isPerCore = false;
    bool operator==(const LiftPodLimit&) const = default;
};

struct SetDiskSize {
    Owner nodeClass;
    std::string device;
    std::int64_t gibibytes = 0;
    bool replacesDefault = true;        ///< The class has no mappings of its own.
    std::optional<std::size_t> mapping; ///< The place of the one to change, where it has one for that disk.
    bool operator==(const SetDiskSize&) const = default;
};

// Changes to the cluster.

struct RaiseClusterLimit {
    std::string flag;
    bool operator==(const RaiseClusterLimit&) const = default;
};

struct SetQuota {
    ObjectRef quota;
    Resources hard;
    bool operator==(const SetQuota&) const = default;
};

// Changes after which a group offers its GPUs.

struct InstallDriver {
    GpuOffer offer;
    bool operator==(const InstallDriver&) const = default;
};

struct InstallPlugin {
    GpuOffer offer;
    Tolerations tolerations;
    bool operator==(const InstallPlugin&) const = default;
};

struct AdmitPlugin {
    GpuOffer offer;
    ObjectRef daemonSet;
    PodRequirements requirements; ///< Its pod's, afterwards.
    bool operator==(const AdmitPlugin&) const = default;
};

struct RestorePlugin {
    GpuOffer offer;
    bool operator==(const RestorePlugin&) const = default;
};

/// A broken part works again.
struct Restore {
    enum class Part { Node, Gpus, Claim, Gates, ClusterAutoscaler, Karpenter, Cloud, NodePool, Registration, Template };
    Part part = Part::Node;
    std::string name; ///< Of the node, the claim or the group.
    bool operator==(const Restore&) const = default;
};

using Any =
    std::variant<Wait, Investigate, EditPod, DropAntiAffinity, Uncordon, FreeRoom, RaiseAttachLimit, SetBounds, AddNode,
                 AddZone, SetMaxPods, SetLimits, SetMinValues, LiftPodLimit, SetDiskSize, RaiseClusterLimit, SetQuota,
                 InstallDriver, InstallPlugin, AdmitPlugin, RestorePlugin, Restore>;

} // namespace fix

/// What to change, as a value. simulate() replays it, explain/ words it, and requestFor() may carry it out.
using Fix = fix::Any;

} // namespace headroom
