#include "core/object_ref.h"

#include "core/enum_names.h"

#include <fmt/format.h>

namespace headroom {

std::string_view kindName(Kind kind) {
    static constexpr auto names = enumNames<Kind>(
        "Node", "Pod", "Event", "Namespace", "DaemonSet", "Deployment", "ConfigMap", "PersistentVolumeClaim",
        "PersistentVolume", "StorageClass", "CSINode", "CSIDriver", "VolumeAttachment", "PodDisruptionBudget",
        "ResourceQuota", "LimitRange", "PriorityClass", "RuntimeClass", "NodePool", "NodeClaim", "NodeOverlay",
        "EC2NodeClass", "AKSNodeClass", "NodeClass", "ComputeClass", "MachineDeployment", "MachineSet", "MachinePool",
        "ResourceSlice", "ResourceClaim", "ResourceClaimTemplate", "DeviceClass", "Workload", "LocalQueue",
        "ClusterQueue", "HorizontalPodAutoscaler", "DaskCluster", "DaskWorkerGroup", "DaskAutoscaler", "DaskCluster",
        "Job", "CronJob");
    return names.of(kind);
}

std::string ObjectRef::describe() const {
    return fmt::format("{} {}", kindName(kind), path());
}

} // namespace headroom
