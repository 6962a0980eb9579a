#include "kube/protobuf/to_json.h"

#include "core/timestamp.h"
#include "formats/json.h"

#include <cstring>
#include <protozero/pbf_reader.hpp>

namespace headroom::protobuf {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr std::int64_t lastSecond = 253'402'300'799; // Of the year 9999.

pbf_reader readerOf(std::string_view message) {
    return {message.data(), message.size()};
}

void expect(const pbf_reader& reader, pbf_wire_type type) {
    if (reader.wire_type() != type) {
        throw protozero::unknown_pbf_wire_type_exception();
    }
}

std::string_view takeBytes(pbf_reader& reader) {
    expect(reader, pbf_wire_type::length_delimited);
    const protozero::data_view view = reader.get_view();
    return {view.data(), view.size()};
}

std::int64_t takeNumber(pbf_reader& reader) {
    expect(reader, pbf_wire_type::varint);
    return reader.get_int64();
}

std::string_view bytesAt(std::string_view message, std::uint32_t number) {
    pbf_reader reader = readerOf(message);
    return reader.next(number) ? takeBytes(reader) : "";
}

/// Whether JSON spells it as it is. Most of a pod's bytes pass through here, so it looks at eight at a time.
bool isPlainText(std::string_view text) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    constexpr std::uint64_t highBits = 0x80 * ones;
    std::uint64_t odd = 0;
    const auto look = [&](std::uint64_t bytes) {
        // A byte's high bit ends up set where it is beyond ASCII, below a space, a quote or a backslash.
        odd |= bytes | (bytes - ' ' * ones) | ((bytes ^ ('"' * ones)) - ones) | ((bytes ^ ('\\' * ones)) - ones);
    };
    std::uint64_t bytes = 0;
    for (; text.size() >= sizeof bytes; text.remove_prefix(sizeof bytes)) {
        std::memcpy(&bytes, text.data(), sizeof bytes);
        look(bytes);
    }
    std::ranges::for_each(text, [&](unsigned char byte) { look(byte * ones); });
    return (odd & highBits) == 0;
}

class Writer {
public:
    explicit Writer(std::string& json) : m_json(json) {}

    void object(std::string_view message, Schema schema) {
        m_json += '{';
        members(message, schema);
        close('}');
    }

private:
    // Each value is followed by a comma, which the closing bracket replaces.
    void close(char bracket) {
        if (m_json.back() == ',') {
            m_json.pop_back();
        }
        m_json += bracket;
    }

    void quoted(std::string_view plain) {
        const std::size_t start = m_json.size();
        m_json.append(plain.size() + 2, '"');
        plain.copy(&m_json[start + 1], plain.size());
    }

    void key(std::string_view name) {
        quoted(name);
        m_json += ':';
    }

    void text(std::string_view value) {
        if (isPlainText(value)) {
            quoted(value);
        } else {
            // Unlike JSON, protobuf passes on bytes that are not UTF-8. This replaces them.
            m_json += printJson(Json(value));
        }
    }

    void members(std::string_view message, Schema schema) {
        std::uint64_t written = 0;
        for (pbf_reader reader = readerOf(message); reader.next();) {
            const auto member = std::ranges::find(schema, reader.tag(), &Member::number);
            const std::uint64_t bit = 1ULL << (member - schema.begin());
            if (member == schema.end() || (written & bit) != 0) {
                reader.skip();
            } else if (member->form >= Form::Texts) {
                collection(reader, *member);
                reader.skip();
            } else {
                single(reader, *member);
            }
            written |= bit;
        }
    }

    void single(pbf_reader& reader, const Member& member) {
        const bool isNumber = member.form == Form::Integer || member.form == Form::Flag;
        const std::string_view bytes = isNumber ? "" : takeBytes(reader);
        if (member.form == Form::Inline) {
            members(bytes, {member.members, member.memberCount});
            return;
        }
        // Go writes an unset text or time too, where its JSON leaves them out.
        if (bytes.empty() && (member.form == Form::Text || member.form == Form::Time)) {
            return;
        }
        key(member.name);
        switch (member.form) {
        case Form::Integer: m_json += std::to_string(takeNumber(reader)); break;
        case Form::Flag: m_json += takeNumber(reader) == 0 ? "false" : "true"; break;
        case Form::Time: time(bytes); break;
        case Form::Quantity: text(bytesAt(bytes, 1)); break;
        case Form::Message: object(bytes, {member.members, member.memberCount}); break;
        default: text(bytes);
        }
        m_json += ',';
    }

    void time(std::string_view message) {
        pbf_reader reader = readerOf(message);
        const std::int64_t seconds = reader.next(1) ? takeNumber(reader) : 0;
        text(formatTime(headroom::Time(Seconds(std::clamp<std::int64_t>(seconds, 0, lastSecond)))));
    }

    /// All the entries of a list or map, of which `reader` stands at the first.
    void collection(pbf_reader reader, const Member& member) {
        const bool isMap = member.form >= Form::TextMap;
        key(member.name);
        m_json += isMap ? '{' : '[';
        for (bool hasEntry = true; hasEntry; hasEntry = reader.next(member.number)) {
            const std::string_view entry = takeBytes(reader);
            if (isMap) {
                text(bytesAt(entry, 1));
                m_json += ':';
                text(member.form == Form::TextMap ? bytesAt(entry, 2) : bytesAt(bytesAt(entry, 2), 1));
            } else if (member.form == Form::Texts) {
                text(entry);
            } else {
                object(entry, {member.members, member.memberCount});
            }
            m_json += ',';
        }
        close(isMap ? '}' : ']');
        m_json += ',';
    }

    std::string& m_json;
};

} // namespace

bool appendJson(std::string& json, std::string_view message, Schema schema) {
    try {
        Writer(json).object(message, schema);
        return true;
    } catch (const protozero::exception&) {
        return false;
    }
}

std::string statusJson(const std::string& body) {
    if (!body.starts_with(magic)) {
        return body;
    }
    try {
        std::string json;
        Writer(json).object(bytesAt(std::string_view(body).substr(magic.size()), 2), statusSchema());
        return json;
    } catch (const protozero::exception&) {
        return "";
    }
}

} // namespace headroom::protobuf
