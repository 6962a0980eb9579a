#pragma once

#include "core/object.h"

namespace headroom {

/// As a label it holds an escaped name, and as an annotation the real one.
inline constexpr auto hubUserKey = "hub.jupyter.org/username";

/// Empty where the object names none.
inline std::string hubUserOn(const Object& object) {
    return labelValue(object.annotations.contains(hubUserKey) ? object.annotations : object.labels, hubUserKey);
}

} // namespace headroom
