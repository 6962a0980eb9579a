#pragma once

#include <string_view>

namespace headroom {

/// docs/causes.md explains each.
enum class Cause {
    None, ///< Only of a pod that does not exist yet, and fits a node now.
    Selector,
    Taint,
    PodAffinity,
    TopologySpread,
    HostPort,
    NodeUnavailable,
    TooLarge,
    PodSlots,
    Fragmented,
    NodesFull,
    GpuPluginMissing,
    GpuPluginBlocked,
    GpuDriverMissing,
    GpuUnhealthy,
    GpuName,
    DeviceClaim,
    VolumeZone,
    VolumeUnbound,
    VolumeLimit,
    ScalingUp,
    GroupAtMax,
    PoolLimit,
    ClusterLimit,
    CloudCapacity,
    PoolNotReady,
    NodeNotJoining,
    AutoscalerTemplate,
    AutoscalerDown,
    LowPriority,
    Quota,
    NotAdmitted,
    Gated,
    SchedulerMissing,
    ImagePull,
    Starting,
    Unknown,
};

/// Most urgent first.
enum class Outlook { Never, Blocked, Unknown, Waiting };

/// The columns of the group-by-check matrix.
enum class Check { Selector, Taint, Room, Gpus, Volumes, Neighbours, Growth };

/// The code that the JSON output uses, such as "too-large".
std::string_view causeCode(Cause cause);
std::string_view causeTitle(Cause cause);
Check checkOf(Cause cause);
std::string_view outlookName(Outlook outlook);
std::string_view checkName(Check check);

} // namespace headroom
