#pragma once

#include "core/node_group.h"
#include "diagnosis/cause.h"
#include "diagnosis/references.h"

namespace headroom::evidence {

/// `shortages` are against the node with only its system pods. The other figures are of the first of them.
struct TooLarge {
    static constexpr Cause cause = Cause::TooLarge;
    NodeRef node;
    std::vector<Shortage> shortages;
    Quantity allocatable;
    Quantity system;
    bool isClosestType = false;
    bool isEstimate = false;
    bool isCertain = true;
    double margin = 0;              ///< Of an estimate.
    std::optional<Owner> nodeClass; ///< Of a pool: it sets the size of the disk.
    std::string daemonInTheWay;     ///< A DaemonSet without which the request would fit an existing node.
    bool operator==(const TooLarge&) const = default;
};

struct MissingDevice {
    static constexpr Cause cause = Cause::TooLarge;
    NodeRef node;
    Shortage shortage;
    bool isEveryType = false;
    std::optional<GroupRef> offeredBy;
    bool operator==(const MissingDevice&) const = default;
};

struct NodesFull {
    static constexpr Cause cause = Cause::NodesFull;
    NodeRef node;
    std::vector<Shortage> shortages;
    bool isInGroup = false;
    bool isAutoscaled = false;
    std::string unseen;               ///< Why an autoscaler may be there unseen.
    std::optional<GroupRef> growable; ///< Another group that could grow, but for `lackedLabels`.
    Labels lackedLabels;
    bool operator==(const NodesFull&) const = default;
};

struct Fragmented {
    static constexpr Cause cause = Cause::Fragmented;
    NodeRef node;
    std::vector<Shortage> shortages;
    bool isInGroup = false;
    Quantity freeInAll; ///< Of the first shortage's resource.
    bool operator==(const Fragmented&) const = default;
};

struct NodeOutOfSlots {
    static constexpr Cause cause = Cause::PodSlots;
    NodeRef node;
    std::int64_t running = 0;
    std::int64_t slots = 0;
    bool isInGroup = false;
    bool operator==(const NodeOutOfSlots&) const = default;
};

struct DaemonsTakeSlots {
    static constexpr Cause cause = Cause::PodSlots;
    NodeRef node;
    std::int64_t slots = 0;
    std::int64_t daemons = 0;
    Provider provider = Provider::None;
    bool operator==(const DaemonsTakeSlots&) const = default;
};

/// The same, where a NodePool or its node class sets the number.
struct PoolLimitsSlots {
    static constexpr Cause cause = Cause::PodSlots;
    GroupRef group;
    std::int64_t slots = 0;
    std::int64_t daemons = 0;
    Owner owner;
    Strings field; ///< The path to it in the owner.
    int value = 0;
    bool operator==(const PoolLimitsSlots&) const = default;
};

struct Preempting {
    static constexpr Cause cause = Cause::NodesFull;
    std::string node;
    bool operator==(const Preempting&) const = default;
};

struct WouldPreempt {
    static constexpr Cause cause = Cause::NodesFull;
    std::string node;
    bool onlyPlaceholders = false;
    bool operator==(const WouldPreempt&) const = default;
};

/// With no group, the whole cluster has none.
struct NoNodes {
    static constexpr Cause cause = Cause::NodesFull;
    std::optional<GroupRef> group;
    bool operator==(const NoNodes&) const = default;
};

} // namespace headroom::evidence
