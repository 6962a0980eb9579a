#pragma once

#include "core/hub_settings.h"
#include "diagnosis/cluster_model.h"
#include "starts/start.h"

namespace headroom {

/// What one snapshot holds of one server or worker.
struct Sighting {
    const ClusterModel& model;
    const Pod* pod = nullptr;         ///< Null where only events are left.
    std::vector<const Event*> events; ///< Newest first.
    const Node* node = nullptr;       ///< As it was last seen. Null where it never was.
    const HubSettings* hub = nullptr; ///< Null where its values were not read.
    std::optional<Time> goneBy;       ///< Set where the pod no longer exists.
    const Start* known = nullptr;     ///< What was seen of it before, where only events are left.

    /// The newest with this reason.
    const Event* event(std::string_view reason) const;
};

/// The UID, or what stands in for it in a dump that has none.
std::string startIdOf(const Pod& pod);
/// The kind of a pod that has this name, by the way in which KubeSpawner and Dask name theirs.
UserPod userPodNamed(const std::string& name);
/// KubeSpawner before 7 writes "ana.b" as "ana-2eb". Later ones keep a safe name, and add a hash to any other.
std::string userInSlug(std::string_view slug);
/// The node that these events say that their pod was given. Empty where they do not.
std::string nodeNamedIn(const std::vector<const Event*>& events);

/// All that it tells, but a diagnosis. With no pod, `id` is left for the caller.
Start startIn(const Sighting& sighting);

} // namespace headroom
