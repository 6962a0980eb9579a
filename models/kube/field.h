#pragma once

#include "core/labels.h"
#include "core/resources.h"
#include "core/timestamp.h"

#include <memory>
#include <stdexcept>

namespace headroom {

/// A value that is not what its field must hold. It is caught where an object is decoded, and goes no further.
struct BadField : std::runtime_error {
    BadField(std::string_view fieldKey, std::string_view fieldValue, std::string_view expected);

    std::string key;
    std::string value;
};

/// A view of one value of a parsed object. An absent or null field reads as empty; one of the wrong type throws
/// BadField.
class Field {
public:
    Field() = default;

    explicit operator bool() const { return m_element.document != nullptr; }
    Field operator[](std::string_view name) const;
    std::string_view key() const { return m_key; }
    bool isMap() const;
    bool isList() const;

    /// Empty for anything but a string.
    std::string_view view() const;
    /// Numbers and booleans count as text too, since hand-written YAML leaves out their quotes.
    std::string text() const;
    std::optional<int> integer() const;
    bool isTrue() const;
    std::optional<Time> time() const;
    std::optional<Quantity> quantity() const;

    std::vector<Field> items() const;
    std::vector<Field> entries() const;
    Strings strings() const;
    Labels labels() const;
    Resources resources() const;
    std::string json() const;

    [[noreturn]] void reject(std::string_view expected) const;

private:
    friend class FieldParser;

    /// The bits of a simdjson element. Its header takes seconds to compile, so only field.cpp sees it.
    struct Element {
        const void* document = nullptr;
        std::size_t index = 0;
    };

    template <class Parsed>
    static Field of(const std::optional<Parsed>& element, std::string_view key);

    Element m_element;
    std::string_view m_key;
};

class FieldParser {
public:
    FieldParser();
    ~FieldParser();

    /// Absent where the text is not JSON. The fields of one parse die with the next.
    std::optional<Field> parse(std::string_view json);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace headroom
