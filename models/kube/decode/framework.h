#pragma once

#include "core/pod.h"
#include "kube/field.h"

namespace headroom::decode {

/// As the operators, Dask Gateway and the Helm charts label their pods.
Framework frameworkLabelled(const Labels& labels);
/// By a container's command and arguments, also inside a shell's script.
Framework frameworkRunBy(Field container);

} // namespace headroom::decode
