#pragma once

#include "core/result.h"

#include <optional>
#include <string>

namespace headroom {

/// The kinds of object that Headroom reads.
enum class Kind {
    Node,
    Pod,
    Event,
    Namespace,
    DaemonSet,
    Deployment,
    StatusMap,
    VolumeClaim,
    Volume,
    StorageClass,
    CsiNode,
    CsiDriver,
    VolumeAttachment,
    DisruptionBudget,
    Quota,
    LimitRange,
    PriorityClass,
    RuntimeClass,
    NodePool,
    NodeClaim,
    NodeOverlay,
    Ec2NodeClass,
    AksNodeClass,
    AutoNodeClass,
    ComputeClass,
    MachineDeployment,
    MachineSet,
    MachinePool,
    DeviceSlice,
    DeviceClaim,
    DeviceClaimTemplate,
    DeviceClass,
    QueuedWorkload,
    LocalQueue,
    ClusterQueue,
    PodAutoscaler,
    OperatorCluster,
    WorkerGroup,
    DaskAutoscaler,
    GatewayCluster,
    WarmUpJob,
    WarmUpCronJob,
};

enum class SourceState {
    Loading,
    Live,
    Stale,  ///< It was read, and is no longer kept current.
    Failed, ///< It could never be read.
    Forbidden,
    Absent,  ///< The cluster does not have this kind.
    Omitted, ///< A kubectl dump has none of this kind, which counts as empty.
};

std::string_view stateName(SourceState state);
std::optional<SourceState> parseState(std::string_view name);

/// How much is known about one kind of object.
struct Source {
    std::string resource; ///< As kubectl and RBAC name it: "nodes", "nodepools.karpenter.sh".
    SourceState state = SourceState::Loading;
    std::string onlyNamespace; ///< Set where the other namespaces are forbidden.
    std::optional<Error> error;
    std::string unreadable; ///< What is wrong with an object that had to be left out.

    /// Whether the records are all that there is, within `onlyNamespace`.
    bool isKnown() const;
    bool isComplete() const { return isKnown() && onlyNamespace.empty() && unreadable.empty(); }
    bool covers(std::string_view ns) const { return isKnown() && (onlyNamespace.empty() || onlyNamespace == ns); }
    /// Why it is incomplete, as a clause: "this account may not list nodes". Empty where it is complete.
    std::string gap() const;
    bool operator==(const Source&) const = default;
};

} // namespace headroom
