#pragma once

#include "kube/manifest_keys.h"

namespace headroom {

/// What the API server asks of an object beyond the types of its fields. The fault's path is one of its keys.
std::optional<SchemaFault> brokenRule(const Json& object, std::string_view type);

/// YAML readers that know only floats write 3 as 3.0.
bool isWholeNumber(const Json& value);

} // namespace headroom
