#include "starts/stored_finding.h"

#include "starts/stored.h"

namespace headroom::storage {

// clang-format off
STORED_ENUM(Cause, None, Selector, Taint, PodAffinity, TopologySpread, HostPort, NodeUnavailable, TooLarge, PodSlots, Fragmented, NodesFull, GpuPluginMissing, GpuPluginBlocked, GpuDriverMissing, GpuUnhealthy, GpuName, DeviceClaim, VolumeZone, VolumeUnbound, VolumeLimit, ScalingUp, GroupAtMax, PoolLimit, ClusterLimit, CloudCapacity, PoolNotReady, NodeNotJoining, AutoscalerTemplate, AutoscalerDown, LowPriority, Quota, NotAdmitted, Gated, SchedulerMissing, ImagePull, Starting, Unknown)
STORED_ENUM(Outlook, Never, Blocked, Unknown, Waiting)
STORED_ENUM(Kind, Node, Pod, Event, Namespace, DaemonSet, Deployment, StatusMap, VolumeClaim, Volume, StorageClass, CsiNode, CsiDriver, VolumeAttachment, DisruptionBudget, Quota, LimitRange, PriorityClass, RuntimeClass, NodePool, NodeClaim, NodeOverlay, Ec2NodeClass, AksNodeClass, AutoNodeClass, ComputeClass, MachineDeployment, MachineSet, MachinePool, DeviceSlice, DeviceClaim, DeviceClaimTemplate, DeviceClass, QueuedWorkload, LocalQueue, ClusterQueue, PodAutoscaler, OperatorCluster, WorkerGroup, DaskAutoscaler, GatewayCluster, WarmUpJob, WarmUpCronJob)
STORED_ENUM(Provider, None, Custom, Eks, Eksctl, Kops, Gke, Aks, DigitalOcean, ClusterApi, Karpenter, Autoscaler)
STORED_ENUM(Operator, In, NotIn, Exists, DoesNotExist, Gt, Lt, Gte, Lte)
STORED_ENUM(Effect, NoSchedule, PreferNoSchedule, NoExecute)
STORED_ENUM(Toleration::Comparison, Equal, Gt, Lt)
STORED_ENUM(ContainerRole, Main, Init, Sidecar)
STORED_ENUM(Rule, Selector, Taint, Cordon, Resource, PodSlots, HostPort, PodAffinity, PodAntiAffinity, RepelledByPod, Spread, VolumeZone, VolumeUnbound, VolumeInUse, VolumeLimit, DeviceClaim, Devices, Unseen)
STORED_ENUM(Fault, None, ClaimMissing, ClaimDeleted, VolumeLost, VolumeMissing, VolumeNotBound, NoClass, ClassMissing, NotProvisioned, NoFreeVolume, NoUsableVolume, TemplateMissing, DeviceClassMissing, NoDevices, TooFewDevices, DevicesTaken, DevicesUnlike, AllocatedElsewhere, DeviceUnjudged, DevicesUnpublished, InlineDisk, FutureClaim, NotInDump, DriverCapacity, Hidden)
STORED_ENUM(Speaker, Scheduler, ClusterAutoscaler, Karpenter)
STORED_ENUM(Reason::Code, Other, Selector, Taint, VolumeZone, OtherNodeRule, Insufficient, MaxSize, Backoff, ClusterLimit, OtherSkip)
STORED_ENUM(evidence::Queued::State, NoQueueNamed, LocalQueueMissing, ClusterQueueMissing, QueueInactive, NamespaceRefused, Deactivated, OverMaximum, NoFlavor, NoTopology, AwaitingQuota, AwaitingCheck, CheckRejected, InLine, Admitted)
STORED_ENUM(evidence::NodeUnavailable::State, Tainted, Leaving, NotReady, Cordoned)
STORED_ENUM(evidence::PoolNotReady::Reason, Deleted, ClassMissing, ClassCondition, PoolCondition, NoImage, NoTypes, NoReservation)
STORED_ENUM(evidence::TemplateDisagrees::Reason, Untagged, StartupTaint, FirstType, OneZone, LeftOut, CopiedNode)
STORED_ENUM(fix::Restore::Part, Node, Gpus, Claim, Gates, ClusterAutoscaler, Karpenter, Cloud, NodePool, Registration, Template)

STORED(Owner, kind, name)
STORED(Condition, type, holds, reason, message, since)
STORED(ObjectRef, kind, ns, name, uid, resourceVersion)
STORED(Requirement, key, op, values)
STORED(NodeSelectorTerm, labels, fields)
STORED(Taint, key, value, effect)
STORED(Toleration, key, value, effect, comparison)
STORED(HostPort, port, protocol, address)
STORED(Container, name, image, role, requests, limits)
STORED(PodAffinityTerm, pods, namespaces, namespaceSelector, topologyKey)
STORED(SpreadConstraint, pods, topologyKey, maxSkew, minDomains, honoursAffinity, honoursTaints)
STORED(DeviceClaimRef, name, claim, claimTemplate)
STORED(PodRequirements, requests, nodeSelector, nodeAffinity, tolerations, hostPorts, affinity, antiAffinity, spread, claims, inlineDisks, deviceClaims, gates, scheduler, priority, preempts)
STORED(GroupRef, name, pool)
STORED(NodeRef, name, group, instanceType, isFresh)
STORED(Shortage, resource, need, have)
STORED(Reason, speaker, text, count, group, code)
STORED(Obstacle, rule, certain, subject, detail, need, have, taint, fault, isZonal)

STORED(evidence::DeviceClaimUnusable, claim, fault, deviceClass, classes)
STORED(evidence::DevicesLacking, node, claim, fault, deviceClass, need, have, driverPod, selectors, holders)

STORED(evidence::GpuRequest, resource, node, isOfGroup, isObserved)
STORED(evidence::GpuUnhealthy, node, resource, need, capacity, allocatable, pluginPod)
STORED(evidence::GpuOtherName, request, names, best)
STORED(evidence::GpuByDra, request, driver)
STORED(evidence::GpuNameUnknown, request)
STORED(evidence::NoGpuImage, request, nodeClass, imageFamily)
STORED(evidence::DriverNotConfigured, request, file, reason, setting)
STORED(evidence::DriverSuspected, request, pluginPod, provider)
STORED(evidence::PluginMissing, request, hasHardware)
STORED(evidence::PluginUnseen, request, unseen)
STORED(evidence::PluginKeptOff, request, taints, selects, labeller)
STORED(evidence::PluginNotRunning, request, pluginPod, waitingReason)
STORED(evidence::GpuPartFails, cause, request, part, message, known)
STORED(evidence::PluginStarting, request, nodeAge)

STORED(evidence::Backlog, pods, nodes, perNode)
STORED(evidence::NodesComing, group, nodes, max)
STORED(evidence::ClaimStarting, group, claim, age)
STORED(evidence::ScaleUpReported, pool, message)
STORED(evidence::CanGrow, node, isPending)
STORED(evidence::MayProvision, cause, provisioner, waited)
STORED(evidence::AtMaxSize, group, max, isMaxKnown, isReached, zones, coming, backlog, facts, flags)
STORED(evidence::AtPoolLimit, group, resource, used, limit, instanceType, adds, isReached, backlog)
STORED(evidence::AtClusterLimit, group, autoscaler, flag, value, resource, used, isReached, message, provider)
STORED(evidence::LowPriority, group, cutoff)
STORED(evidence::TooFewTypes, group, key, minValues, values)
STORED(evidence::AutoscalerDown, group, autoscaler, fault, findsNoGroups)
STORED(evidence::CloudRefused, group, known, error, claim)
STORED(evidence::MachinesNotJoining, group, machines, longUnregistered, error, known)
STORED(evidence::ClaimNotJoining, group, nodeClass, claim, age, condition, instanceType, warning, attempts)
STORED(evidence::PoolNotReady, group, nodeClass, reason, isClassAtFault, condition, known, instanceType)
STORED(evidence::TemplateDisagrees, node, provider, reason, subject, objections, labels, resources)
STORED(evidence::RefusedByAutoscaler, cause, groups, provider, reasons, resources)
STORED(evidence::NoScaleUp, node, waited, message, onlyDeclaredIn, unseen, lacksOffering)
STORED(evidence::UnknownGroups, groups, isUnmatched, message)

STORED(evidence::QuotaExcess, key, wanted, used, hard)
STORED(evidence::OverQuota, controller, excesses)
STORED(evidence::QuotaNeedsRequests, controller, quota, keys)
STORED(evidence::NotAdmitted, controller, ns, message, known, limitRange)
STORED(evidence::OutsideLimitRange, limitRange, container, resource, amount, bound)
STORED_EMPTY(evidence::BeingDeleted)
STORED(evidence::Gated, gates)
STORED(evidence::Queued, workload, job, localQueue, clusterQueue, state, check, message)
STORED(evidence::SchedulerMissing, scheduler, waited)
STORED(evidence::Fits, nodes)
STORED(evidence::AwaitingScheduler, nodes)
STORED(evidence::RefusedThoughItFits, nodes, message)
STORED(evidence::MayFit, node, obstacle)
STORED(evidence::NodesUnseen, reasons, unseen, isForbidden)
STORED(evidence::OnlyEvents, cause, reasons, message)
STORED(evidence::BoundToLostNode, exists)
STORED(evidence::ImagePullFails, image, waitingReason, message, known)
STORED(evidence::CrashLooping, container, restarts, exitCode, isOutOfMemory)
STORED(evidence::CannotStart, container, reason, message, known)
STORED(evidence::DiskHeldElsewhere, claim, node, holder, isNodeReady, detachError)
STORED(evidence::Starting, elapsed, initContainer, pulling, isSlow)

STORED(evidence::TooLarge, node, shortages, allocatable, system, isClosestType, isEstimate, isCertain, margin, nodeClass, daemonInTheWay)
STORED(evidence::MissingDevice, node, shortage, isEveryType, offeredBy)
STORED(evidence::NodesFull, node, shortages, isInGroup, isAutoscaled, unseen, growable, lackedLabels)
STORED(evidence::Fragmented, node, shortages, isInGroup, freeInAll)
STORED(evidence::NodeOutOfSlots, node, running, slots, isInGroup)
STORED(evidence::DaemonsTakeSlots, node, slots, daemons, provider)
STORED(evidence::PoolLimitsSlots, group, slots, daemons, owner, field, value)
STORED(evidence::Preempting, node)
STORED(evidence::WouldPreempt, node, onlyPlaceholders)
STORED(evidence::NoNodes, group)

STORED(evidence::Mismatch, wanted, offered, isReplaced)
STORED(evidence::SelectorUnmatched, selects, closest, mismatches, lacksSubnet)
STORED(evidence::PinnedToNode, node, exists)
STORED(evidence::Untolerated, node, taints, isGroupWide)
STORED(evidence::NodeUnavailable, node, state, taintKeys)
STORED(evidence::HostPortTaken, node, port, holder)
STORED(evidence::AffinityUnmet, node, topologyKey, sought)
STORED(evidence::AntiAffinity, node, topologyKey, otherPod, isOwnRule)
STORED(evidence::Skewed, node, topologyKey, domain, skew, maxSkew)

STORED(evidence::ClaimUnusable, claim, fault, detail, lastWarning, exists, isDeleting, known)
STORED(evidence::ProvisionerAbsent, claim, storageClass, provisioner, isUnregistered, drivers, controller)
STORED(evidence::ClaimInUse, claim, otherPod)
STORED(evidence::VolumeOutOfReach, node, claim, reach, groupZones, areZonesLive, someNodeReaches, reachedBy)
STORED(evidence::AttachLimit, node, driver, needed, limit)

STORED(fix::GpuOffer, group, node, resource, count)
STORED_EMPTY(fix::Wait)
STORED_EMPTY(fix::Investigate)
STORED(fix::EditPod, requirements, requests, container)
STORED(fix::DropAntiAffinity, pod)
STORED(fix::Uncordon, node)
STORED(fix::FreeRoom, node, amounts)
STORED(fix::RaiseAttachLimit, node, driver, limit)
STORED(fix::SetBounds, group, max, zones)
STORED(fix::AddNode, group)
STORED(fix::AddZone, group)
STORED(fix::SetMaxPods, group, pods)
STORED(fix::SetLimits, group, limits)
STORED(fix::SetMinValues, group, key, count)
STORED(fix::LiftPodLimit, group, isPerCore)
STORED(fix::SetDiskSize, nodeClass, device, gibibytes, replacesDefault, mapping)
STORED(fix::RaiseClusterLimit, flag)
STORED(fix::SetQuota, quota, hard)
STORED(fix::InstallDriver, offer)
STORED(fix::InstallPlugin, offer, tolerations)
STORED(fix::AdmitPlugin, offer, daemonSet, requirements)
STORED(fix::RestorePlugin, offer)
STORED(fix::Restore, part, name)
// clang-format on

template <>
struct Stored<const KnownError*> {
    static Json write(const KnownError* known) { return known ? Json(known->id) : Json(); }
    static void read(const Json& json, const KnownError*& known) {
        const auto found = std::ranges::find(knownErrors(), textOf(json), &KnownError::id);
        known = found == knownErrors().end() ? nullptr : &*found;
    }
};

/// It points into a node, and no words need it.
template <>
struct Stored<const Taint*> {
    static Json write(const Taint* /*taint*/) { return {}; }
    static void read(const Json& /*json*/, const Taint*& /*taint*/) {}
};

/// A group's bounds and its autoscaler's flags serve only a command, which would be out of date when it is read.
template <>
struct Stored<Settings> {
    static Json write(const Settings& /*flags*/) { return {}; }
    static void read(const Json& /*json*/, Settings& /*flags*/) {}
};

template <>
struct Stored<std::shared_ptr<const NodeGroup>> {
    static Json write(const std::shared_ptr<const NodeGroup>& group) {
        return group ? Json{{"name", group->name}, {"declaredIn", group->declaredIn}} : Json();
    }
    static void read(const Json& json, std::shared_ptr<const NodeGroup>& group) {
        group = std::make_shared<const NodeGroup>(
            NodeGroup{.name = textOf(at(json, "name")), .declaredIn = textOf(at(json, "declaredIn"))});
    }
};

Json write(const PastDiagnosis& past) {
    const Pod& pod = past.pod;
    return {{"evidence", toJson(past.finding.evidence)},
            {"outlook", toJson(past.finding.outlook)},
            {"fix", toJson(past.finding.fix)},
            {"time", toJson(past.time)},
            {"node", pod.nodeName},
            {"requirements", toJson(pod.requirements)},
            {"containers", toJson(pod.containers)}};
}

void read(const Json& json, PastDiagnosis& past) {
    past.finding.evidence = evidence::OnlyEvents();
    fromJson(at(json, "evidence"), past.finding.evidence);
    fromJson(at(json, "outlook"), past.finding.outlook);
    fromJson(at(json, "fix"), past.finding.fix);
    fromJson(at(json, "time"), past.time);
    past.pod.nodeName = textOf(at(json, "node"));
    fromJson(at(json, "requirements"), past.pod.requirements);
    fromJson(at(json, "containers"), past.pod.containers);
}

} // namespace headroom::storage
