#pragma once

#include "actions/plan.h"

namespace headroom {

// Every write to the API server. A write whose reply is lost is never sent again: it fails at the stage Unconfirmed,
// unless reading the object shows that a patch or a delete has landed.

enum class Mode { DryRun, Real };

/// Changes a fresh copy of the object. It may be called several times.
using Edit = std::function<Result<void>(Json& object)>;

/// Patches what `edit` changes, provided that the object is the same one and has not changed since it was read.
Result<void> patchObject(ClusterClient& cluster, const ObjectRef& object, Mode mode, const Edit& edit);
/// Refuses where a field no longer has the value that the plan showed.
Result<void> applyPatch(ClusterClient& cluster, const PatchStep& step, Mode mode);
/// A dry run also refuses where the API server would drop a field of a spec.
Result<void> createObjects(ClusterClient& cluster, const CreateStep& step, Mode mode);
/// An object that is already gone counts as deleted.
Result<void> deleteObject(ClusterClient& cluster, const ObjectRef& object, Mode mode);
/// Returns what a disruption budget says against it; nothing where the pod is on its way out.
Result<std::string> evictPod(ClusterClient& cluster, const ObjectRef& pod, Mode mode);

/// Sets an annotation, or with a null value removes it.
void annotate(Json& object, const std::string& key, const Json& value);

} // namespace headroom
