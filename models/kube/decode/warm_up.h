#pragma once

#include "core/warm_up.h"
#include "formats/json.h"
#include "kube/field.h"

namespace headroom {

/// The value of its annotation.
std::string annotationOf(const WarmUp& warmUp);

namespace decode {
/// It has no seats where the object does not stand for a warm-up.
WarmUp warmUp(Field object);
} // namespace decode

} // namespace headroom
