#pragma once

#include "diagnosis/evidence/devices.h"
#include "diagnosis/evidence/gpus.h"
#include "diagnosis/evidence/growth.h"
#include "diagnosis/evidence/lifecycle.h"
#include "diagnosis/evidence/room.h"
#include "diagnosis/evidence/rules.h"
#include "diagnosis/evidence/volumes.h"

#include <variant>

namespace headroom {

namespace evidence {

using Any = std::variant<
    // lifecycle.h
    OverQuota, QuotaNeedsRequests, NotAdmitted, OutsideLimitRange, BeingDeleted, Gated, Queued, SchedulerMissing, Fits,
    AwaitingScheduler, RefusedThoughItFits, MayFit, NodesUnseen, OnlyEvents, BoundToLostNode, ImagePullFails,
    CrashLooping, CannotStart, DiskHeldElsewhere, Starting,
    // rules.h
    SelectorUnmatched, PinnedToNode, Untolerated, NodeUnavailable, HostPortTaken, AffinityUnmet, AntiAffinity, Skewed,
    // room.h
    TooLarge, MissingDevice, NodesFull, Fragmented, NodeOutOfSlots, DaemonsTakeSlots, PoolLimitsSlots, Preempting,
    WouldPreempt, NoNodes,
    // gpus.h
    GpuUnhealthy, GpuOtherName, GpuByDra, GpuNameUnknown, NoGpuImage, DriverNotConfigured, DriverSuspected,
    PluginMissing, PluginUnseen, PluginKeptOff, PluginNotRunning, GpuPartFails, PluginStarting,
    // devices.h
    DeviceClaimUnusable, DevicesLacking,
    // volumes.h
    ClaimUnusable, ProvisionerAbsent, ClaimInUse, VolumeOutOfReach, AttachLimit,
    // growth.h
    NodesComing, ClaimStarting, ScaleUpReported, CanGrow, MayProvision, AtMaxSize, AtPoolLimit, AtClusterLimit,
    LowPriority, TooFewTypes, AutoscalerDown, CloudRefused, MachinesNotJoining, ClaimNotJoining, PoolNotReady,
    TemplateDisagrees, RefusedByAutoscaler, NoScaleUp, UnknownGroups>;

} // namespace evidence

/// What was seen, as figures and names. Each alternative gives its Cause, and explain/ puts it into words.
using Evidence = evidence::Any;

} // namespace headroom
