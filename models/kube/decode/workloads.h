#pragma once

#include "core/pod.h"
#include "kube/field.h"

namespace headroom::decode {

/// Applies the API server's defaults, so that a manifest and the pod made from it read alike.
Pod pod(Field object);
/// The pod that a template in `owner` would make.
Pod podFromTemplate(Field podTemplate, const Object& owner);
Workload workload(Field object);

/// Those flags and variables of a container that an answer depends on. No other is kept, in memory or in a snapshot.
Settings settings(Field container);

} // namespace headroom::decode
