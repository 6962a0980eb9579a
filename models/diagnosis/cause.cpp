#include "diagnosis/cause.h"

#include "core/enum_names.h"

namespace headroom {
namespace {

struct CauseInfo {
    Cause cause;
    std::string_view code;
    std::string_view title;
    Check check = Check::Growth;
};

constexpr auto causes = std::to_array<CauseInfo>({
    {Cause::None, "fits", "Fits", Check::Room},
    {Cause::Selector, "selector", "No group matches", Check::Selector},
    {Cause::Taint, "taint", "Taint not tolerated", Check::Taint},
    {Cause::PodAffinity, "pod-affinity", "Pod affinity", Check::Neighbours},
    {Cause::TopologySpread, "topology-spread", "Topology spread", Check::Neighbours},
    {Cause::HostPort, "host-port", "Host port taken", Check::Neighbours},
    {Cause::NodeUnavailable, "node-unavailable", "Node unavailable", Check::Taint},
    {Cause::TooLarge, "too-large", "Too large", Check::Room},
    {Cause::PodSlots, "pod-slots", "No pod slot", Check::Room},
    {Cause::Fragmented, "fragmented", "Room is fragmented", Check::Room},
    {Cause::NodesFull, "nodes-full", "Nodes are full", Check::Room},
    {Cause::GpuPluginMissing, "gpu-plugin-missing", "GPU plugin missing", Check::Gpus},
    {Cause::GpuPluginBlocked, "gpu-plugin-blocked", "GPU plugin blocked", Check::Gpus},
    {Cause::GpuDriverMissing, "gpu-driver-missing", "GPU driver missing", Check::Gpus},
    {Cause::GpuUnhealthy, "gpu-unhealthy", "GPU unhealthy", Check::Gpus},
    {Cause::GpuName, "gpu-name", "Other GPU name", Check::Gpus},
    {Cause::DeviceClaim, "device-claim", "No device for claim", Check::Gpus},
    {Cause::VolumeZone, "volume-zone", "Volume elsewhere", Check::Volumes},
    {Cause::VolumeUnbound, "volume-unbound", "Volume not ready", Check::Volumes},
    {Cause::VolumeLimit, "volume-limit", "Volume limit", Check::Volumes},
    {Cause::ScalingUp, "scaling-up", "Node on its way"},
    {Cause::GroupAtMax, "group-at-max", "Group at maximum"},
    {Cause::PoolLimit, "pool-limit", "Pool at its limit"},
    {Cause::ClusterLimit, "cluster-limit", "Cluster at its limit"},
    {Cause::CloudCapacity, "cloud-capacity", "Cloud refused"},
    {Cause::PoolNotReady, "pool-not-ready", "Pool not ready"},
    {Cause::NodeNotJoining, "node-not-joining", "Node not joining"},
    {Cause::AutoscalerTemplate, "autoscaler-template", "Autoscaler disagrees"},
    {Cause::AutoscalerDown, "autoscaler-down", "Autoscaler down"},
    {Cause::LowPriority, "low-priority", "Priority too low"},
    {Cause::Quota, "quota", "Over quota"},
    {Cause::NotAdmitted, "not-admitted", "Not admitted", Check::Room},
    {Cause::Gated, "gated", "Held by a gate"},
    {Cause::SchedulerMissing, "scheduler-missing", "Scheduler missing"},
    {Cause::ImagePull, "image-pull", "Image pull fails"},
    {Cause::Starting, "starting", "Starting"},
    {Cause::Unknown, "unknown", "Unknown"},
});
static_assert(causes.size() == static_cast<std::size_t>(Cause::Unknown) + 1 &&
              std::ranges::is_sorted(causes, {}, &CauseInfo::cause));

constexpr auto outlookNames = enumNames<Outlook>("never", "blocked", "unknown", "waiting");
constexpr auto checkNames = enumNames<Check>("selector", "taints", "room", "gpus", "volumes", "neighbours", "growth");

const CauseInfo& infoOf(Cause cause) {
    return causes.at(static_cast<std::size_t>(cause));
}

} // namespace

std::string_view causeCode(Cause cause) {
    return infoOf(cause).code;
}

std::string_view causeTitle(Cause cause) {
    return infoOf(cause).title;
}

Check checkOf(Cause cause) {
    return infoOf(cause).check;
}

std::string_view outlookName(Outlook outlook) {
    return outlookNames.of(outlook);
}

std::string_view checkName(Check check) {
    return checkNames.of(check);
}

} // namespace headroom
