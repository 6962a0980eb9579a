#pragma once

#include "core/node_group.h"
#include "diagnosis/cause.h"
#include "diagnosis/known_errors.h"
#include "diagnosis/messages.h"
#include "diagnosis/references.h"

namespace headroom::evidence {

/// All the pods that wait for one group's limit to be raised.
struct Backlog {
    std::int64_t pods = 1;
    std::optional<std::int64_t> nodes = 1; ///< Absent where it is not known what a node holds.
    std::int64_t perNode = 0;              ///< Of this pod, alone.
    bool operator==(const Backlog&) const = default;
};

// A node is coming, or would.

struct NodesComing {
    static constexpr Cause cause = Cause::ScalingUp;
    GroupRef group;
    int nodes = 0;
    std::optional<int> max;
    bool operator==(const NodesComing&) const = default;
};

struct ClaimStarting {
    static constexpr Cause cause = Cause::ScalingUp;
    GroupRef group;
    std::string claim;
    Seconds age{0};
    bool operator==(const ClaimStarting&) const = default;
};

/// Only an event about the pod says so.
struct ScaleUpReported {
    static constexpr Cause cause = Cause::ScalingUp;
    std::optional<GroupRef> pool;
    std::string message;
    bool operator==(const ScaleUpReported&) const = default;
};

struct CanGrow {
    static constexpr Cause cause = Cause::ScalingUp;
    NodeRef node;
    bool isPending = false;
    bool operator==(const CanGrow&) const = default;
};

/// No group holds the pod, and something makes nodes to suit pods.
struct MayProvision {
    Cause cause = Cause::ScalingUp; ///< Unknown where it cannot be taken that it will.
    std::string provisioner;
    Seconds waited{0};
    bool operator==(const MayProvision&) const = default;
};

// A limit is in the way.

struct AtMaxSize {
    static constexpr Cause cause = Cause::GroupAtMax;
    GroupRef group;
    int max = 0;
    bool isMaxKnown = false;
    bool isReached = true; ///< Otherwise the pods ahead of this one take it there.
    Strings zones;         ///< Set where only these are at their maximum.
    int coming = 0;
    Backlog backlog;
    std::shared_ptr<const NodeGroup> facts; ///< With `flags`, all that the command to raise it needs.
    Settings flags;
    bool operator==(const AtMaxSize&) const = default;
};

struct AtPoolLimit {
    static constexpr Cause cause = Cause::PoolLimit;
    GroupRef group;
    std::string resource;
    Quantity used;
    Quantity limit;
    std::string instanceType; ///< The smallest that holds the pod.
    Quantity adds;
    bool isReached = true;
    Backlog backlog;
    bool operator==(const AtPoolLimit&) const = default;
};

/// Either one more node would pass `flag`, or the autoscaler says so in `message`.
struct AtClusterLimit {
    static constexpr Cause cause = Cause::ClusterLimit;
    GroupRef group;
    std::optional<ObjectRef> autoscaler;
    std::string flag;
    std::string value;
    std::string resource;
    Quantity used;
    bool isReached = true;
    std::string message;
    Provider provider = Provider::None;
    bool operator==(const AtClusterLimit&) const = default;
};

struct LowPriority {
    static constexpr Cause cause = Cause::LowPriority;
    GroupRef group;
    int cutoff = 0;
    bool operator==(const LowPriority&) const = default;
};

struct TooFewTypes {
    static constexpr Cause cause = Cause::Selector;
    GroupRef group;
    std::string key;
    int minValues = 0;
    int values = 0;
    bool operator==(const TooFewTypes&) const = default;
};

// Something is broken.

struct AutoscalerDown {
    static constexpr Cause cause = Cause::AutoscalerDown;
    GroupRef group;
    std::optional<ObjectRef> autoscaler;
    std::string fault;
    bool findsNoGroups = false;
    bool operator==(const AutoscalerDown&) const = default;
};

struct CloudRefused {
    static constexpr Cause cause = Cause::CloudCapacity;
    GroupRef group;
    const KnownError* known = nullptr;
    std::string error;
    std::string claim; ///< The NodeClaim that has the error, if any.
    bool operator==(const CloudRefused&) const = default;
};

struct MachinesNotJoining {
    static constexpr Cause cause = Cause::NodeNotJoining;
    GroupRef group;
    int machines = 0;
    int longUnregistered = 0;
    std::string error;
    const KnownError* known = nullptr;
    bool operator==(const MachinesNotJoining&) const = default;
};

/// With no claim, the pool's last machines never joined.
struct ClaimNotJoining {
    static constexpr Cause cause = Cause::NodeNotJoining;
    GroupRef group;
    Owner nodeClass;
    std::string claim;
    Seconds age{0};
    std::optional<Condition> condition;
    std::string instanceType;
    std::string warning; ///< The last about its node.
    int attempts = 0;    ///< Set where so many claims have been started for the pod, one after another.
    bool operator==(const ClaimNotJoining&) const = default;
};

struct PoolNotReady {
    static constexpr Cause cause = Cause::PoolNotReady;
    enum class Reason { Deleted, ClassMissing, ClassCondition, PoolCondition, NoImage, NoTypes, NoReservation };
    GroupRef group;
    Owner nodeClass;
    Reason reason = Reason::Deleted;
    bool isClassAtFault = true;
    Condition condition;
    const KnownError* known = nullptr;
    std::string instanceType; ///< The best for the pod, where the platform does not offer it.
    bool operator==(const PoolNotReady&) const = default;
};

struct TemplateDisagrees {
    static constexpr Cause cause = Cause::AutoscalerTemplate;
    enum class Reason {
        Untagged,     ///< `labels` and `resources` are what it must be told.
        StartupTaint, ///< `subject` is its key.
        FirstType,    ///< `subject` is the instance type that it goes by.
        OneZone,      ///< It copies one node of a group that spans zones. `subject` is the zone that is needed.
        LeftOut,      ///< It has no picture at all.
        CopiedNode,   ///< It copies one node of the group, and that one differs.
    };
    NodeRef node;
    Provider provider = Provider::None;
    Reason reason = Reason::Untagged;
    std::string subject;
    Strings objections; ///< In its own words. Empty where it has not spoken.
    Labels labels;
    Resources resources;
    bool operator==(const TemplateDisagrees&) const = default;
};

/// Nothing is known of these groups at zero, so the autoscaler's own test of them is the evidence.
struct RefusedByAutoscaler {
    Cause cause = Cause::Selector;
    Strings groups;
    Provider provider = Provider::None;
    std::vector<Reason> reasons;
    Resources resources; ///< The requests that it found no room for.
    bool operator==(const RefusedByAutoscaler&) const = default;
};

// It cannot be told.

struct NoScaleUp {
    static constexpr Cause cause = Cause::Unknown;
    NodeRef node;
    Seconds waited{0};
    std::optional<std::string> message;
    std::string onlyDeclaredIn; ///< Set where no autoscaler lists the group.
    std::string unseen;
    bool lacksOffering = false; ///< Karpenter finds no type on offer in the zones and capacity types that are allowed.
    bool operator==(const NoScaleUp&) const = default;
};

struct UnknownGroups {
    static constexpr Cause cause = Cause::Unknown;
    Strings groups;
    bool isUnmatched = false; ///< No running node has what the pod selects.
    std::optional<std::string> message;
    bool operator==(const UnknownGroups&) const = default;
};

} // namespace headroom::evidence
