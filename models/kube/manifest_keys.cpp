#include "kube/manifest_keys.h"

#include "formats/yaml.h"

namespace headroom {
namespace {

const Json& keysByType() {
    static const Json types = parseDocument(
#include "manifest_fields.yaml.inc"
                                  , "manifest_fields.yaml")
                                  .value();
    return types;
}

std::string nearestKey(std::string_view key, const Json& known) {
    constexpr std::size_t longestKey = 64;
    std::string nearest;
    std::size_t least = 3;
    for (const auto& [candidate, type] : entriesOf(known)) {
        if (const auto distance = editDistance(lowered(key.substr(0, longestKey)), lowered(candidate));
            distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

} // namespace

bool isKnownType(std::string_view type) {
    return at(keysByType(), type).is_object();
}

std::optional<UnknownKey> findUnknownKey(Field field, std::string_view type, const std::string& path) {
    const Json& known = at(keysByType(), type);
    for (const Field& item : field.isList() ? field.items() : std::vector{field}) {
        for (const Field& entry : item.isMap() && known.is_object() ? item.entries() : std::vector<Field>()) {
            const std::string key(entry.key());
            if (!known.contains(key)) {
                return UnknownKey{key, path, nearestKey(key, known)};
            }
            if (auto inner = findUnknownKey(entry, textOf(known[key]), path.empty() ? key : path + "." + key)) {
                return inner;
            }
        }
    }
    return std::nullopt;
}

} // namespace headroom
