#pragma once

#include "core/group_template.h"
#include "formats/json.h"

namespace headroom {

/// The stored form of a group's template. Keys may be added; none may change its meaning.
Json templateToJson(const GroupTemplate& group);
GroupTemplate templateFromJson(const Json& json);

} // namespace headroom
