#include "kube/kinds.h"

#include "core/object_ref.h"
#include "kube/decode/autoscaling.h"
#include "kube/decode/cluster.h"
#include "kube/decode/common.h"
#include "kube/decode/dask.h"
#include "kube/decode/devices.h"
#include "kube/decode/queues.h"
#include "kube/decode/storage.h"
#include "kube/decode/warm_up.h"
#include "kube/decode/workloads.h"

#include <fmt/format.h>

namespace headroom {
namespace {

enum class Scope { Cluster, Namespace };

bool matters(const Object& /*object*/) {
    return true;
}

bool matters(const Pod& pod) {
    return pod.phase != Phase::Finished || pod.userPod != UserPod::None;
}

bool matters(const QueuedWorkload& workload) {
    const Condition* finished = workload.condition("Finished");
    return !finished || finished->holds != true;
}

bool matters(const WarmUp& warmUp) {
    return warmUp.seats > 0;
}

bool matters(const StatusMap& map) {
    return map.name == "cluster-autoscaler-status" ||
           map.annotations.contains("cluster-autoscaler.kubernetes.io/last-updated");
}

template <class Type>
Records<Type>& placeOf(const Type& /*record*/, Records<Type>& usual, ClusterSnapshot& /*snapshot*/) {
    return usual;
}

Records<Pod>& placeOf(const Pod& pod, Records<Pod>& usual, ClusterSnapshot& snapshot) {
    return pod.phase == Phase::Finished ? snapshot.finishedPods : usual;
}

template <auto decoder, auto member>
KindInfo describe(Kind kind, std::string_view resource, Scope scope, std::string_view fieldSelector = "",
                  std::string_view onlyVersion = "") {
    using Type = decltype(decoder(Field()));
    const auto decode = [](Field object) -> Record {
        Type record = decoder(object);
        return matters(record) ? std::make_shared<const Type>(std::move(record)) : nullptr;
    };
    const auto publish = [](const RecordSet& records, ClusterSnapshot& snapshot) {
        Records<Type>& target = snapshot.*member;
        target.clear();
        target.reserve(records.size());
        if constexpr (std::is_same_v<Type, Pod>) {
            snapshot.finishedPods.clear();
        }
        for (const auto& [record, version] : records) {
            auto typed = std::static_pointer_cast<const Type>(record);
            Records<Type>& place = placeOf(*typed, target, snapshot);
            place.push_back(std::move(typed));
        }
    };
    return {kind,
            kindName(kind),
            after(resource, "."),
            before(resource, "."),
            scope == Scope::Namespace,
            decode,
            publish,
            fieldSelector,
            onlyVersion,
            std::is_same_v<Type, WarmUp> ? warmUpKey : ""};
}

} // namespace

std::string KindInfo::resource() const {
    return fmt::format("{}{}{}", plural, group.empty() ? "" : ".", group);
}

std::string KindInfo::apiVersion(std::string_view version) const {
    return fmt::format("{}{}{}", group, group.empty() ? "" : "/", version);
}

const std::vector<KindInfo>& allKinds() {
    using S = ClusterSnapshot;
    namespace d = decode;
    constexpr Scope cluster = Scope::Cluster;
    constexpr Scope ns = Scope::Namespace;
    // clang-format off
    static const std::vector<KindInfo> kinds{
        describe<d::node, &S::nodes>(Kind::Node, "nodes", cluster),
        describe<d::pod, &S::pods>(Kind::Pod, "pods", ns, "status.phase!=Succeeded"),
        describe<d::event, &S::events>(Kind::Event, "events", ns),
        describe<d::record<Object>, &S::namespaces>(Kind::Namespace, "namespaces", cluster),
        describe<d::workload, &S::daemonSets>(Kind::DaemonSet, "daemonsets.apps", ns),
        describe<d::workload, &S::deployments>(Kind::Deployment, "deployments.apps", ns),
        describe<d::statusMap, &S::statusMaps>(Kind::StatusMap, "configmaps", ns, "metadata.name=cluster-autoscaler-status"),

        describe<d::volumeClaim, &S::claims>(Kind::VolumeClaim, "persistentvolumeclaims", ns),
        describe<d::volume, &S::volumes>(Kind::Volume, "persistentvolumes", cluster),
        describe<d::storageClass, &S::storageClasses>(Kind::StorageClass, "storageclasses.storage.k8s.io", cluster),
        describe<d::csiNode, &S::csiNodes>(Kind::CsiNode, "csinodes.storage.k8s.io", cluster),
        describe<d::csiDriver, &S::csiDrivers>(Kind::CsiDriver, "csidrivers.storage.k8s.io", cluster),
        describe<d::volumeAttachment, &S::attachments>(Kind::VolumeAttachment, "volumeattachments.storage.k8s.io", cluster),

        describe<d::disruptionBudget, &S::budgets>(Kind::DisruptionBudget, "poddisruptionbudgets.policy", ns),
        describe<d::quota, &S::quotas>(Kind::Quota, "resourcequotas", ns),
        describe<d::limitRange, &S::limitRanges>(Kind::LimitRange, "limitranges", ns),
        describe<d::priorityClass, &S::priorityClasses>(Kind::PriorityClass, "priorityclasses.scheduling.k8s.io", cluster),
        describe<d::runtimeClass, &S::runtimeClasses>(Kind::RuntimeClass, "runtimeclasses.node.k8s.io", cluster),

        describe<d::nodePool, &S::nodePools>(Kind::NodePool, "nodepools.karpenter.sh", cluster),
        describe<d::nodeClaim, &S::nodeClaims>(Kind::NodeClaim, "nodeclaims.karpenter.sh", cluster),
        describe<d::nodeOverlay, &S::nodeOverlays>(Kind::NodeOverlay, "nodeoverlays.karpenter.sh", cluster, "", "v1alpha1"),
        describe<d::nodeClass, &S::ec2NodeClasses>(Kind::Ec2NodeClass, "ec2nodeclasses.karpenter.k8s.aws", cluster),
        describe<d::nodeClass, &S::aksNodeClasses>(Kind::AksNodeClass, "aksnodeclasses.karpenter.azure.com", cluster),
        describe<d::nodeClass, &S::autoNodeClasses>(Kind::AutoNodeClass, "nodeclasses.eks.amazonaws.com", cluster),
        describe<d::computeClass, &S::computeClasses>(Kind::ComputeClass, "computeclasses.cloud.google.com", cluster),
        describe<d::machineGroup, &S::machineDeployments>(Kind::MachineDeployment, "machinedeployments.cluster.x-k8s.io", ns),
        describe<d::machineGroup, &S::machineSets>(Kind::MachineSet, "machinesets.cluster.x-k8s.io", ns),
        describe<d::machineGroup, &S::machinePools>(Kind::MachinePool, "machinepools.cluster.x-k8s.io", ns),

        describe<d::deviceSlice, &S::deviceSlices>(Kind::DeviceSlice, "resourceslices.resource.k8s.io", cluster),
        describe<d::deviceClaim, &S::deviceClaims>(Kind::DeviceClaim, "resourceclaims.resource.k8s.io", ns),
        describe<d::deviceClaimTemplate, &S::deviceClaimTemplates>(Kind::DeviceClaimTemplate, "resourceclaimtemplates.resource.k8s.io", ns),
        describe<d::deviceClass, &S::deviceClasses>(Kind::DeviceClass, "deviceclasses.resource.k8s.io", cluster),
        describe<d::queuedWorkload, &S::queuedWorkloads>(Kind::QueuedWorkload, "workloads.kueue.x-k8s.io", ns),
        describe<d::localQueue, &S::localQueues>(Kind::LocalQueue, "localqueues.kueue.x-k8s.io", ns),
        describe<d::record<Object>, &S::clusterQueues>(Kind::ClusterQueue, "clusterqueues.kueue.x-k8s.io", cluster),

        describe<d::podAutoscaler, &S::podAutoscalers>(Kind::PodAutoscaler, "horizontalpodautoscalers.autoscaling", ns),
        describe<d::operatorCluster, &S::operatorClusters>(Kind::OperatorCluster, "daskclusters.kubernetes.dask.org", ns),
        describe<d::workerGroup, &S::workerGroups>(Kind::WorkerGroup, "daskworkergroups.kubernetes.dask.org", ns),
        describe<d::daskAutoscaler, &S::daskAutoscalers>(Kind::DaskAutoscaler, "daskautoscalers.kubernetes.dask.org", ns),
        describe<d::gatewayCluster, &S::gatewayClusters>(Kind::GatewayCluster, "daskclusters.gateway.dask.org", ns),

        describe<d::warmUp, &S::warmUps>(Kind::WarmUpJob, "jobs.batch", ns),
        describe<d::warmUp, &S::weeklyWarmUps>(Kind::WarmUpCronJob, "cronjobs.batch", ns),
    };
    // clang-format on
    return kinds;
}

const KindInfo& infoOf(Kind kind) {
    return *std::ranges::find(allKinds(), kind, &KindInfo::kind);
}

const KindInfo* findKind(std::string_view apiVersion, std::string_view name) {
    const bool isCore = !contains(apiVersion, "/") || apiVersion.starts_with("events.k8s.io/");
    const std::string_view group = isCore ? "" : before(apiVersion, "/");
    for (const KindInfo& kind : allKinds()) {
        if (kind.name == name && (kind.group == group || apiVersion.empty())) {
            return &kind;
        }
    }
    return nullptr;
}

Record identityOf(const KindInfo& kind, Field object) {
    const Field metadata = object["metadata"];
    const std::string ns = metadata["namespace"].text();
    return std::make_shared<const Object>(
        Object{metadata["name"].text(), ns.empty() && kind.kind == Kind::Pod ? "default" : ns});
}

} // namespace headroom
