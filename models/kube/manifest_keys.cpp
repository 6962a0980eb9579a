#include "kube/manifest_keys.h"

#include "core/quantity.h"
#include "formats/yaml.h"
#include "kube/manifest_rules.h"

namespace headroom {
namespace {

const Json& keysByType() {
    static const Json types = parseDocument(
#include "manifest_fields.yaml.inc"
#include <QRegularExpression>

#include <ranges>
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

/// One value of manifest_fields.yaml.
struct FieldType {
    explicit FieldType(std::string_view spelled)
        : isRequired(spelled.ends_with('!')),
          isList(spelled.starts_with("list of ")),
          isMap(spelled.starts_with("map of ")),
          name(before(isList || isMap ? after(spelled, " of ") : spelled, "!")) {}

    bool isRequired;
    bool isList;
    bool isMap;
    std::string name;
};

bool fitsPattern(const QRegularExpression& pattern, const std::string& text) {
    return pattern.match(QString::fromStdString(text)).hasMatch();
}

class SchemaCheck {
public:
    void check(const Json& value, const FieldType& type) {
        if (value.is_null() || type.name.empty()) {
            return;
        }
        const bool isObject = !type.isList && (type.isMap || type.name == "labels" || isKnownType(type.name));
        if ((type.isList && !value.is_array()) || (isObject && !value.is_object())) {
            add(SchemaFault::Type::Invalid, type.isList ? "must be a list" : "must be a map");
        } else if (type.isList || type.isMap) {
            for (const auto& [key, item] : value.items()) {
                below(key, item, FieldType(type.name));
            }
        } else if (type.name == "labels") {
            checkLabels(value);
        } else if (isObject) {
            checkObject(value, type.name);
        } else {
            checkScalar(value, type.name);
        }
    }

    std::vector<SchemaFault> faults;

private:
    void add(SchemaFault::Type type, std::string problem, const std::string& key = "", std::string meant = "") {
        faults.push_back({type, m_path, std::move(problem), std::move(meant)});
        if (!key.empty()) {
            faults.back().path.push_back(key);
        }
    }

    void below(const std::string& key, const Json& value, const FieldType& type) {
        m_path.push_back(key);
        check(value, type);
        m_path.pop_back();
    }

    void checkLabels(const Json& labels) {
        static const QRegularExpression keys(QStringLiteral(
            "^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?\\z"));
        static const QRegularExpression values(QStringLiteral("^([A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?)?\\z"));
        for (const auto& [key, value] : entriesOf(labels)) {
            below(key, value, FieldType("string"));
            if (!value.is_null() &&
                (!fitsPattern(keys, key) || (value.is_string() && !fitsPattern(values, textOf(value))))) {
                add(SchemaFault::Type::Invalid,
                    "is not a valid label: its name and value take up to 63 letters and digits, with -, _ and . "
                    "between",
                    key);
            }
        }
    }

    void checkObject(const Json& object, const std::string& type) {
        const Json& known = at(keysByType(), type);
        const std::size_t earlier = faults.size();
        for (const auto& [key, value] : entriesOf(object)) {
            if (known.contains(key)) {
                below(key, value, FieldType(textOf(known[key])));
            } else {
                add(SchemaFault::Type::UnknownKey, "is not a field of a " + type, key, nearestKey(key, known));
            }
        }
        for (const auto& [key, spelled] : entriesOf(known)) {
            if (FieldType(textOf(spelled)).isRequired && at(object, key).is_null()) {
                add(SchemaFault::Type::Missing, "is required", key);
            }
        }
        // The rules between fields say little while a field itself is wrong.
        const bool isSound = std::ranges::all_of(faults | std::views::drop(earlier), [](const SchemaFault& each) {
            return each.type == SchemaFault::Type::UnknownKey || each.type == SchemaFault::Type::Missing;
        });
        if (const auto broken = isSound ? brokenRule(object, type) : std::nullopt) {
            add(broken->type, broken->problem, broken->path.at(0));
        }
    }

    void checkScalar(const Json& value, const std::string& type) {
        static const QRegularExpression names(QStringLiteral("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\\z"));
        const auto require = [&](bool holds, const std::string& needed) {
            if (!holds) {
                add(SchemaFault::Type::Invalid, "must be " + needed);
            }
        };
        if (type == "integer") {
            require(isWholeNumber(value), "a whole number, without quotes");
        } else if (type == "boolean") {
            require(value.is_boolean(), "true or false, without quotes");
        } else if (type == "quantity") {
            require(Quantity::parse(textOf(value)) >= Quantity(), "a Kubernetes quantity such as 1 or 8Gi");
        } else if (!value.is_string()) {
            add(value.is_structured() ? SchemaFault::Type::Invalid : SchemaFault::Type::NotText, "must be text");
        } else if (type == "name") {
            require(fitsPattern(names, textOf(value)), "up to 63 small letters and digits, with - between");
        } else if (type != "string") {
            const Strings allowed = split(type, "|");
            require(textOf(value).empty() || includes(allowed, textOf(value)), "one of " + join(allowed, ", "));
        }
    }

    Strings m_path;
};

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
            if (auto inner =
                    findUnknownKey(entry, FieldType(textOf(known[key])).name, path.empty() ? key : path + "." + key)) {
                return inner;
            }
        }
    }
    return std::nullopt;
}

std::vector<SchemaFault> findSchemaFaults(const Json& value, std::string_view type) {
    SchemaCheck check;
    check.check(value, FieldType(type));
    return std::move(check.faults);
}

Json withoutUnknownKeys(Json value, std::string_view type) {
    const Json& known = at(keysByType(), type);
    if (!known.is_object() || !value.is_structured()) {
        return value;
    }
    Json kept = value.is_array() ? Json::array() : Json::object();
    for (const auto& [key, child] : value.items()) {
        if (value.is_array()) {
            kept.push_back(withoutUnknownKeys(std::move(child), type));
        } else if (known.contains(key)) {
            kept[key] = withoutUnknownKeys(std::move(child), FieldType(textOf(known[key])).name);
        }
    }
    return kept;
}

Json withApiSpelling(const Json& object, std::string_view type) {
    const Json::object_t& known = entriesOf(at(keysByType(), type));
    Json result = Json::object();
    for (const auto& [key, value] : entriesOf(object)) {
        std::string letters = key;
        const bool isSnakeCase = std::erase(letters, '_') > 0;
        const auto field = std::ranges::find(known, letters, [](const auto& each) { return lowered(each.first); });
        result[isSnakeCase && field != known.end() ? field->first : key] = value;
    }
    return result;
}

} // namespace headroom
