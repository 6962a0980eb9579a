#pragma once

#include "kube/field.h"

namespace headroom {

/// A key that the API server would refuse.
struct UnknownKey {
    std::string key;
    std::string parent; ///< As "spec.containers.resources". Empty at the top.
    std::string meant;  ///< The known key that is nearest, if any is near.
};

/// Whether manifest_fields.yaml lists the keys of this type.
bool isKnownType(std::string_view type);
std::optional<UnknownKey> findUnknownKey(Field field, std::string_view type, const std::string& path = "");

} // namespace headroom
