#pragma once

#include "formats/json.h"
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

/// One thing about a part of a pod that the API server would not take as it is meant.
struct SchemaFault {
    enum class Type {
        UnknownKey, ///< The server drops it, unless the client asks it to be strict.
        Missing,
        NotText,
        Invalid,
    };

    Type type = Type::Invalid;
    Strings path;
    std::string problem; ///< Follows the path in a sentence. It quotes no value, which may be a secret.
    std::string meant;   ///< For an unknown key, the nearest that is known.
};

/// `type` is spelled as in manifest_fields.yaml. A null counts as absent.
std::vector<SchemaFault> findSchemaFaults(const Json& value, std::string_view type);
/// As the API server keeps it.
Json withoutUnknownKeys(Json value, std::string_view type);
/// The Python client takes the fields of the object that it is given in either spelling, but not those below them.
Json withApiSpelling(const Json& object, std::string_view type);

} // namespace headroom
