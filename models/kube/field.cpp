#include "kube/field.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <bit>

namespace headroom {
namespace {

namespace dom = simdjson::dom;

template <class Bits>
dom::element elementOf(Bits bits) {
    return std::bit_cast<dom::element>(bits);
}

} // namespace

BadField::BadField(std::string_view fieldKey, std::string_view fieldValue, std::string_view expected)
    : std::runtime_error(fieldValue.empty() ? fmt::format("{} is not {}", fieldKey, expected)
                                            : fmt::format("{} is \"{}\", which is not {}", fieldKey,
                                                          excerpt(fieldValue, 60), expected)),
      key(fieldKey),
      value(fieldValue) {}

template <class Parsed>
Field Field::of(const std::optional<Parsed>& element, std::string_view key) {
    Field field;
    field.m_key = key;
    if (element && !element->is_null()) {
        field.m_element = std::bit_cast<Element>(*element);
    }
    return field;
}

bool Field::isMap() const {
    return *this && elementOf(m_element).is_object();
}

bool Field::isList() const {
    return *this && elementOf(m_element).is_array();
}

Field Field::operator[](std::string_view name) const {
    if (*this && !isMap()) {
        reject("a map");
    }
    dom::element child;
    return of(*this && elementOf(m_element).at_key(name).get(child) == simdjson::SUCCESS ? std::optional(child)
                                                                                         : std::nullopt,
              name);
}

std::string_view Field::view() const {
    std::string_view value;
    return *this && elementOf(m_element).get(value) == simdjson::SUCCESS ? value : "";
}

std::string Field::text() const {
    if (isMap() || isList()) {
        reject("a single value");
    }
    return !*this || elementOf(m_element).is_string() ? std::string(view()) : json();
}

std::optional<int> Field::integer() const {
    if (!*this) {
        return std::nullopt;
    }
    const auto number = parseCount(text());
    if (!number) {
        reject("a whole number");
    }
    return number;
}

bool Field::isTrue() const {
    return *this && lowered(text()) == "true";
}

std::optional<Time> Field::time() const {
    return parseTime(view());
}

std::optional<Quantity> Field::quantity() const {
    if (!*this) {
        return std::nullopt;
    }
    const auto amount = Quantity::parse(text());
    if (!amount) {
        reject("a quantity such as 500m, 2 or 8Gi");
    }
    return amount;
}

std::vector<Field> Field::items() const {
    std::vector<Field> fields;
    if (isList()) {
        const dom::array list = elementOf(m_element).get_array().value_unsafe();
        fields.reserve(list.size());
        for (const dom::element item : list) {
            fields.push_back(of(std::optional(item), m_key));
        }
    } else if (*this) {
        reject("a list");
    }
    return fields;
}

std::vector<Field> Field::entries() const {
    std::vector<Field> fields;
    if (isMap()) {
        const dom::object map = elementOf(m_element).get_object().value_unsafe();
        fields.reserve(map.size());
        for (const dom::key_value_pair entry : map) {
            fields.push_back(of(std::optional(entry.value), entry.key));
        }
    } else if (*this) {
        reject("a map");
    }
    return fields;
}

Strings Field::strings() const {
    Strings values;
    for (const Field& item : items()) {
        values.push_back(item.text());
    }
    return values;
}

Labels Field::labels() const {
    Labels values;
    for (const Field& entry : entries()) {
        values.emplace_hint(values.end(), entry.key(), entry.text());
    }
    return values;
}

Resources Field::resources() const {
    Resources amounts;
    for (const Field& entry : entries()) {
        if (const auto amount = entry.quantity()) {
            amounts.set(entry.key(), *amount);
        }
    }
    return amounts;
}

std::string Field::json() const {
    return *this ? simdjson::to_string(elementOf(m_element)) : "null";
}

void Field::reject(std::string_view expected) const {
    throw BadField(m_key.empty() ? "the object" : m_key, isMap() || isList() ? "" : text(), expected);
}

struct FieldParser::State {
    dom::parser parser;
    std::string padded;
};

FieldParser::FieldParser() : m_state(std::make_unique<State>()) {}

FieldParser::~FieldParser() = default;

std::optional<Field> FieldParser::parse(std::string_view json) {
    m_state->padded.assign(json).append(simdjson::SIMDJSON_PADDING, ' ');
    dom::element root;
    if (m_state->parser.parse(m_state->padded.data(), json.size(), false).get(root) != simdjson::SUCCESS) {
        return std::nullopt;
    }
    return Field::of(std::optional(root), "");
}

} // namespace headroom
