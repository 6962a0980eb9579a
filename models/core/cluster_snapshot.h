#pragma once

#include "core/autoscaling.h"
#include "core/dask.h"
#include "core/devices.h"
#include "core/event.h"
#include "core/node.h"
#include "core/pod.h"
#include "core/policy.h"
#include "core/queues.h"
#include "core/source.h"
#include "core/storage.h"
#include "core/warm_up.h"

namespace headroom {

struct UsageMetrics;

/// A pod's last state, from the notice of its deletion.
struct DeletedPod {
    std::shared_ptr<const Pod> pod;
    Time noticed;
};

/// The facts about one cluster at one time. Copies share their records.
struct ClusterSnapshot {
    std::string context;
    bool isDump = false;
    Time now; ///< By the API server's clock; in a dump, its capture time.
    std::map<Kind, Source> sources;
    Strings skippedFiles; ///< What is wrong with each file of a dump's folder that was passed over, as a sentence.

    Records<Node> nodes;
    Records<Pod> pods;                   ///< None of them has finished.
    Records<Pod> finishedPods;           ///< Only servers and Dask workers.
    std::vector<DeletedPod> deletedPods; ///< The servers and Dask workers of the last few minutes, oldest first.
    Records<Event> events;
    Records<Object> namespaces;
    Records<Workload> daemonSets;
    Records<Workload> deployments;
    Records<StatusMap> statusMaps;

    Records<VolumeClaim> claims;
    Records<Volume> volumes;
    Records<StorageClass> storageClasses;
    Records<CsiNode> csiNodes;
    Records<CsiDriver> csiDrivers;
    Records<VolumeAttachment> attachments;

    Records<DisruptionBudget> budgets;
    Records<Quota> quotas;
    Records<LimitRange> limitRanges;
    Records<PriorityClass> priorityClasses;
    Records<RuntimeClass> runtimeClasses;

    Records<NodePool> nodePools;
    Records<NodeClaim> nodeClaims;
    Records<NodeOverlay> nodeOverlays;
    Records<NodeClass> ec2NodeClasses;
    Records<NodeClass> aksNodeClasses;
    Records<NodeClass> autoNodeClasses;
    Records<ComputeClass> computeClasses;
    Records<MachineGroup> machineDeployments;
    Records<MachineGroup> machineSets;
    Records<MachineGroup> machinePools;

    Records<DeviceSlice> deviceSlices;
    Records<DeviceClaim> deviceClaims;
    Records<DeviceClaim> deviceClaimTemplates;
    Records<DeviceClass> deviceClasses;
    Records<QueuedWorkload> queuedWorkloads;
    Records<LocalQueue> localQueues;
    Records<Object> clusterQueues;

    Records<PodAutoscaler> podAutoscalers;
    Records<OperatorCluster> operatorClusters;
    Records<WorkerGroup> workerGroups;
    Records<DaskAutoscaler> daskAutoscalers;
    Records<GatewayCluster> gatewayClusters;
    Records<WarmUp> warmUps;
    Records<WarmUp> weeklyWarmUps;
    SchedulerReadings schedulers; ///< Only in a saved snapshot. A live cluster's are read apart, at their own pace.
    std::shared_ptr<const UsageMetrics> use; ///< Likewise. Null for none.

    /// A snapshot that was read for one kind alone has not loaded the others.
    const Source& source(Kind kind) const {
        static const Source unread;
        const auto found = sources.find(kind);
        return found == sources.end() ? unread : found->second;
    }
    /// Whether an object of this kind that is not here is known not to exist. A dump may simply have left its kind out.
    bool provesAbsence(Kind kind, std::string_view ns = {}) const {
        return source(kind).state != SourceState::Omitted && source(kind).covers(ns) && source(kind).unreadable.empty();
    }
    /// Whether some kind is still being read for the first time.
    bool isLoading() const {
        return std::ranges::any_of(sources, [](const auto& each) { return each.second.state == SourceState::Loading; });
    }
    Seconds ageOf(const Object& object) const { return now - object.created.value_or(now); }
};

} // namespace headroom
