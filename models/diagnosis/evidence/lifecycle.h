#pragma once

#include "diagnosis/cause.h"
#include "diagnosis/known_errors.h"
#include "diagnosis/messages.h"
#include "diagnosis/references.h"
#include "placement/verdict.h"

namespace headroom::evidence {

struct QuotaExcess {
    std::string key;
    Quantity wanted;
    Quantity used;
    Quantity hard;
    bool operator==(const QuotaExcess&) const = default;
};

// Before the scheduler.

/// With no controller, the pod is only a manifest.
struct OverQuota {
    static constexpr Cause cause = Cause::Quota;
    std::optional<Owner> controller;
    std::vector<QuotaExcess> excesses;
    bool operator==(const OverQuota&) const = default;
};

struct QuotaNeedsRequests {
    static constexpr Cause cause = Cause::Quota;
    std::optional<Owner> controller;
    std::string quota;
    std::string keys;
    bool operator==(const QuotaNeedsRequests&) const = default;
};

/// The API server refuses a controller's pod, and not for a quota.
struct NotAdmitted {
    static constexpr Cause cause = Cause::NotAdmitted;
    Owner controller;
    std::string ns;
    std::string message;
    const KnownError* known = nullptr;
    std::optional<ObjectRef> limitRange; ///< The one whose bound the message gives.
    bool operator==(const NotAdmitted&) const = default;
};

/// Only of a pod that does not exist yet.
struct OutsideLimitRange {
    static constexpr Cause cause = Cause::NotAdmitted;
    ObjectRef limitRange;
    std::string container;
    std::string resource;
    Quantity amount;
    Quantity bound;
    bool operator==(const OutsideLimitRange&) const = default;
};

struct BeingDeleted {
    static constexpr Cause cause = Cause::Unknown;
    bool operator==(const BeingDeleted&) const = default;
};

struct Gated {
    static constexpr Cause cause = Cause::Gated;
    Strings gates;
    bool operator==(const Gated&) const = default;
};

/// Kueue has not admitted its Workload.
struct Queued {
    static constexpr Cause cause = Cause::Gated;
    enum class State {
        NoQueueNamed,
        LocalQueueMissing,
        ClusterQueueMissing,
        QueueInactive,
        NamespaceRefused,
        Deactivated,
        OverMaximum,
        NoFlavor,
        NoTopology,
        AwaitingQuota,
        AwaitingCheck,
        CheckRejected,
        InLine,
        Admitted
    };
    ObjectRef workload;
    std::optional<Owner> job; ///< Set where it is suspended, and so has no pod.
    std::string localQueue;
    std::string clusterQueue; ///< Empty where it is not seen.
    State state = State::InLine;
    std::string check;
    std::string message;
    bool operator==(const Queued&) const = default;
};

struct SchedulerMissing {
    static constexpr Cause cause = Cause::SchedulerMissing;
    std::string scheduler;
    Seconds waited{0};
    bool operator==(const SchedulerMissing&) const = default;
};

// At the scheduler.

/// Only of a pod that does not exist yet.
struct Fits {
    static constexpr Cause cause = Cause::None;
    Strings nodes;
    bool operator==(const Fits&) const = default;
};

struct AwaitingScheduler {
    static constexpr Cause cause = Cause::Starting;
    Strings nodes;
    bool operator==(const AwaitingScheduler&) const = default;
};

struct RefusedThoughItFits {
    static constexpr Cause cause = Cause::Unknown;
    Strings nodes;
    std::string message;
    bool operator==(const RefusedThoughItFits&) const = default;
};

/// Nothing rules the node out, but not every rule could be judged.
struct MayFit {
    static constexpr Cause cause = Cause::Unknown;
    NodeRef node;
    Obstacle obstacle;
    bool operator==(const MayFit&) const = default;
};

struct NodesUnseen {
    static constexpr Cause cause = Cause::Unknown;
    std::vector<Reason> reasons;
    std::string unseen;
    bool isForbidden = false;
    bool operator==(const NodesUnseen&) const = default;
};

/// The pod is gone, and its events are all that is left.
struct OnlyEvents {
    Cause cause = Cause::Unknown;
    std::vector<Reason> reasons;
    std::string message; ///< Of an autoscaler, where it has no reasons.
    bool operator==(const OnlyEvents&) const = default;
};

// On its node.

struct BoundToLostNode {
    static constexpr Cause cause = Cause::NodeUnavailable;
    bool exists = false;
    bool operator==(const BoundToLostNode&) const = default;
};

struct ImagePullFails {
    static constexpr Cause cause = Cause::ImagePull;
    std::string image;
    std::string waitingReason;
    std::string message;
    const KnownError* known = nullptr;
    bool operator==(const ImagePullFails&) const = default;
};

struct CrashLooping {
    static constexpr Cause cause = Cause::Starting;
    std::string container;
    int restarts = 0;
    int exitCode = 0;
    bool isOutOfMemory = false;
    bool operator==(const CrashLooping&) const = default;
};

/// With no container, it is from a warning about the pod.
struct CannotStart {
    static constexpr Cause cause = Cause::Starting;
    std::string container;
    std::string reason;
    std::string message;
    const KnownError* known = nullptr;
    bool operator==(const CannotStart&) const = default;
};

/// A Multi-Attach error, with the node that has the disk.
struct DiskHeldElsewhere {
    static constexpr Cause cause = Cause::Starting;
    std::string claim;
    std::string node;
    std::string holder; ///< The path of a pod there that uses the claim, if any.
    bool isNodeReady = false;
    std::string detachError;
    bool operator==(const DiskHeldElsewhere&) const = default;
};

struct Starting {
    static constexpr Cause cause = Cause::Starting;
    Seconds elapsed{0};
    std::string initContainer;
    std::optional<std::string> pulling;
    bool isSlow = false;
    bool operator==(const Starting&) const = default;
};

} // namespace headroom::evidence
