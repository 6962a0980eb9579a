#pragma once

#include "diagnosis/cluster_model.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/messages.h"

namespace headroom {

/// Pending pods that are alike and fare alike, diagnosed once; or a controller that cannot or may not yet create one.
/// It points into the model's snapshot.
struct PendingPods {
    std::string id; ///< The same from one snapshot to the next.
    std::string ns;
    std::vector<const Pod*> pods; ///< Oldest first. Empty where none could be created.
    std::optional<Owner> podlessController;
    std::vector<Holder> holders;
    Seconds waited{0};
    Diagnosis diagnosis;
    std::vector<Reason> reasons;
    std::vector<const Event*> events; ///< Newest first.

    bool isPlaceholder() const { return !holders.empty() && holders[0].type == Holder::Type::Placeholder; }
    /// "jupyter-ana", "dask-worker-x and 11 more".
    std::string title() const;
    /// "hub user ana", "3 hub users".
    std::string who() const;
};

/// Most urgent first, with placeholders last.
std::vector<PendingPods> findPendingPods(const ClusterModel& model);
/// The same for a model that has been changed, which the pods' events and long waits are from before.
std::vector<PendingPods> findPendingPodsAfresh(const ClusterModel& model);

} // namespace headroom
