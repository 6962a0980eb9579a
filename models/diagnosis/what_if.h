#pragma once

#include "diagnosis/cluster_model.h"
#include "diagnosis/diagnosis.h"

namespace headroom {

/// The pod as the API server would store it: with its namespace's default limits, its runtime class, its priority,
/// and a toleration for each extended resource, as EKS, GKE and AKS add.
Pod admit(Pod pod, const ClusterSnapshot& snapshot);
/// Only the last of those steps, for a changed copy of a pod that has been through the others.
Pod tolerateResources(Pod pod, const ClusterSnapshot& snapshot);

/// Where so many copies of a pod that does not exist would land. A copy of a real pod is not `isNew`: its quota is
/// already taken.
Diagnosis whatIf(const ClusterModel& model, const Pod& pod, std::int64_t replicas = 1, bool isNew = true);

} // namespace headroom
