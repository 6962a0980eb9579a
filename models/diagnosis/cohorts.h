#pragma once

#include "diagnosis/diagnosis.h"
#include "diagnosis/pod_query.h"

namespace headroom {

/// Like pods that fare alike.
struct Cohort {
    enum class Seat { Uncounted, ExistingNode, NewNode, PastALimit };

    std::vector<const Pod*> pods; ///< In the order in which they get a node. The first is the one that is diagnosed.
    std::size_t origin = 0;       ///< The caller's own number for it, which its parts keep.
    Diagnosis diagnosis;
    Seat seat = Seat::Uncounted;
    std::int64_t onExisting = 0; ///< A pod that spreads can get an existing node once new ones are added.
    std::vector<NodeId> nodes;   ///< Of each pod, where it has a seat.
};

struct AddedNode {
    std::string group;
    NodeShape shape;
};

struct Cohorts {
    std::vector<Cohort> all;
    std::map<NodeId, AddedNode> newNodes; ///< That are coming, or that the limits allow.
};

using ContextOf = std::function<PodContext(const Cohort&)>;

/// Diagnoses each cohort, and then packs all into the same nodes: those that exist, those that may be added, and those
/// that a higher limit would allow. Pods that are left over become a cohort of their own, and are diagnosed again with
/// the others in place. `contextOf` may be called on several threads.
Cohorts diagnoseTogether(const ClusterModel& model, std::vector<Cohort> cohorts, const ContextOf& contextOf);

} // namespace headroom
