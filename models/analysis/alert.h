#pragma once

#include "core/severity.h"

#include <optional>
#include <string>

namespace headroom {

/// The part of a cluster that an alert, a search hit or an idle item is about.
struct AlertSubject {
    enum class Kind { Autoscaler, Group, Node, GpuPool, PendingPods, DaskCluster, Quota, User, WarmUp, Cost };

    Kind kind = Kind::Group;
    /// The name of a group or a node, the id of a GpuPool, PendingPods or DaskLayout, the path of a quota or a warm-up,
    /// or a user's name. Empty for an autoscaler, for the cost, and for all users.
    std::string id;
    std::string group; ///< Of a node. Empty where it is not known.

    bool operator==(const AlertSubject&) const = default;
};

/// What can be wrong with a Dask cluster.
enum class AlertCode { Unfinished, LostResults, NoPods, Unrunnable, Thrashing, BelowMinimum, Drift, Idle };

/// Something that an operator should look at.
struct Alert {
    std::string id;
    Severity severity = Severity::Warning;
    std::string title;
    std::string detail;
    std::string ns; ///< Empty where it concerns the whole cluster.
    AlertSubject subject;
    std::optional<AlertCode> code; ///< Set where the subject is a Dask cluster.
    std::string snippet;           ///< A command or a setting that goes with its detail.

    bool operator==(const Alert&) const = default;
};

} // namespace headroom
