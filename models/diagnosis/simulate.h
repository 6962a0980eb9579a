#pragma once

#include "diagnosis/cluster_model.h"
#include "diagnosis/fix.h"

namespace headroom {

/// A copy of the facts, on which a fix is tried.
struct Supposition {
    ClusterModel model;
    std::shared_ptr<const Pod> pod;
    std::optional<Node> node; ///< One of the model's nodes, as the fix leaves it.
};

bool canSimulate(const Fix& fix);
/// The part of a fix that changes the snapshot itself, if any. That is costly, so equal parts share one result.
std::optional<Fix> snapshotPartOf(const Fix& fix);
std::shared_ptr<const ClusterSnapshot> editedSnapshot(const Fix& fix, const ClusterModel& model);
/// Applies the rest of the fix.
void simulate(const Fix& fix, Supposition& supposed);

} // namespace headroom
