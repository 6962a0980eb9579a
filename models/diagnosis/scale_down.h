#pragma once

#include "diagnosis/relocation.h"

namespace headroom {

/// One thing that keeps an autoscaler from removing a node.
struct Blocker {
    /// Each comment says what the other fields then hold.
    enum class Type {
        Annotation, ///< `names` has its key and its value.
        ScaleDownDisabled,
        AutoscalerDown, ///< `names` has the fault.
        AtMinimum,      ///< `count` is the minimum, and `names` has the zone where it is that of one.
        NeverConsolidates,
        DisruptionPaused,
        OnlyWhenEmpty, ///< `count` is the node's pods.
        Utilised,      ///< `shares` are at or above `threshold`.
        NoController,
        CustomController, ///< `names` has its kind.
        SystemPod,
        LocalStorage,    ///< `names` are the volumes.
        Budget,          ///< `names` has the pod.
        NoRoomElsewhere, ///< See the status's `relocation`.
    };

    Type type = Type::Annotation;
    std::optional<ObjectRef> object; ///< Absent for the node's group, and for an autoscaler that is down.
    Strings names;
    std::int64_t count = 0;
    std::map<std::string, double> shares;
    double threshold = 0;
};

/// Why a node has not been removed.
struct ScaleDownStatus {
    enum class State { NoAutoscaler, Leaving, Blocked, Removable };

    State state = State::NoAutoscaler;
    GroupRef group;
    std::vector<Blocker> blockers;
    std::optional<Relocation> relocation; ///< Only where nothing else blocks it.
    std::string unseen;                   ///< What cannot be seen that would matter.
};

ScaleDownStatus whyStillUp(const ClusterModel& model, const GroupInfo& group, const NodeInfo& nodeInfo);

} // namespace headroom
