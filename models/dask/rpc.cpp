#include "dask/rpc.h"

#include "core/quantity.h"

#include <QtEndian>

#include <msgpack.hpp>

namespace headroom {
namespace {

constexpr std::size_t word = sizeof(quint64);
constexpr std::uint64_t longestMessage = 256 * mebibyte;
constexpr std::size_t deepestNesting = 64;
constexpr std::size_t deepestKey = 2; ///< A set is sent as a map, and may be a key.
constexpr Seconds longestSilence{10};

tl::unexpected<Error> nonsense() {
    return failure(Stage::Scheduler, "Its answer is not in Dask's protocol.",
                   "A scheduler that uses TLS cannot be reached this way.");
}

Json toJson(const msgpack::object& value) {
    switch (value.type) {
    case msgpack::type::BOOLEAN: return value.via.boolean;
    case msgpack::type::POSITIVE_INTEGER: return value.via.u64;
    case msgpack::type::NEGATIVE_INTEGER: return value.via.i64;
    case msgpack::type::FLOAT32:
    case msgpack::type::FLOAT64: return value.via.f64;
    case msgpack::type::STR: return std::string(value.via.str.ptr, value.via.str.size);
    case msgpack::type::BIN: return QByteArray(value.via.bin.ptr, value.via.bin.size).toHex().toStdString();
    case msgpack::type::ARRAY: {
        Json list = Json::array();
        std::transform(begin(value.via.array), end(value.via.array), std::back_inserter(list), toJson);
        return list;
    }
    case msgpack::type::MAP: {
        Json map = Json::object();
        for (const msgpack::object_kv& entry : value.via.map) {
            const Json key = toJson(entry.key);
            map[key.is_string() ? key.get<std::string>() : printJson(key)] = toJson(entry.val);
        }
        return map.contains("__Set__") ? at(map, "as-list") : map;
    }
    default: return {};
    }
}

/// Checks the sizes that a frame claims without believing them, which unpacking would. msgpack calls it by name.
/// A key is kept as its JSON, so each key inside a key doubles the escapes: 130 bytes could fill any memory.
struct DepthCheck : msgpack::null_visitor {
    // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
    bool start_array(std::uint32_t /*size*/) { return ++depth <= deepestNesting; }
    bool start_map(std::uint32_t size) { return start_array(size); }
    bool end_array() { return depth-- > 0; }
    bool end_map() { return end_array(); }
    bool start_map_key() { return ++keyDepth <= deepestKey; }
    bool end_map_key() { return keyDepth-- > 0; }
    // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

    std::size_t depth = 0;
    std::size_t keyDepth = 0;
};

} // namespace

std::string encodeMessage(const Json& message) {
    std::string frame;
    Json::to_msgpack(message, frame);
    std::string bytes(3 * word, 0);
    qToLittleEndian<quint64>(std::array<quint64, 3>{2 * word + frame.size(), 1, frame.size()}.data(), 3, bytes.data());
    return bytes.append(frame);
}

// A size, the number of frames, each frame's length, and the frames. Those after the first are pickles, and the size
// may leave some of them out.
Result<std::optional<Json>> takeMessage(std::string& received) {
    const auto number = [&](std::size_t index) { return qFromLittleEndian<quint64>(received.data() + index * word); };
    if (received.size() < word) {
        return std::nullopt;
    }
    const quint64 size = number(0);
    if (size < 2 * word || size > longestMessage) {
        return nonsense();
    }
    if (received.size() < word + size) {
        return std::nullopt;
    }
    const quint64 frames = number(1);
    if (frames == 0 || frames >= size / word || number(2) > size - (1 + frames) * word) {
        return nonsense();
    }
    quint64 whole = (2 + frames) * word;
    for (quint64 index = 0; index < frames; ++index) {
        whole += std::min<quint64>(number(2 + index), longestMessage);
    }
    if (whole < word + size || whole > word + longestMessage) {
        return nonsense();
    }
    if (received.size() < whole) {
        return std::nullopt;
    }
    const char* frame = received.data() + (2 + frames) * word;
    if (DepthCheck check; !msgpack::parse(frame, number(2), check)) {
        return nonsense();
    }
    Json message = toJson(msgpack::unpack(frame, number(2)).get());
    received.erase(0, whole);
    return std::optional(std::move(message));
}

Result<Rpc> Rpc::open(std::unique_ptr<Stream> stream, const std::stop_token& stop) {
    Rpc rpc(std::move(stream), stop);
    return rpc.m_stream
        ->write(encodeMessage({{"compression", nullptr}, {"python", {3, 11, 0}}, {"pickle-protocol", 5}}))
        .and_then([&] { return rpc.await(); })
        .map([&](const Json&) { return std::move(rpc); });
}

Result<void> Rpc::send(std::string_view operation, Json arguments) {
    arguments["op"] = operation;
    arguments["reply"] = true;
    return m_stream->write(encodeMessage(arguments));
}

Result<std::optional<Json>> Rpc::receive(std::chrono::milliseconds patience) {
    while (true) {
        auto message = takeMessage(m_received);
        if (message && *message && at(**message, "status") == "uncaught-error") {
            m_hasRaised = true;
            return failure(Stage::Scheduler, "It answered " + excerpt(textOf(at(**message, "exception_text"))) + ".",
                           "See the scheduler's log.");
        }
        if (!message || *message) {
            return message;
        }
        const auto more = m_stream->read(patience);
        if (!more || more->empty()) {
            return more.map([](const std::string&) { return std::optional<Json>(); });
        }
        m_received += *more;
    }
}

Result<Json> Rpc::await() {
    const auto deadline = std::chrono::steady_clock::now() + longestSilence;
    while (!m_stop.stop_requested()) {
        auto message = receive(std::chrono::milliseconds(15));
        if (!message || *message) {
            return message.map([](std::optional<Json>& whole) { return std::move(whole).value_or(Json()); });
        }
        if (std::chrono::steady_clock::now() > deadline) {
            return failure(Stage::Scheduler, "It did not answer in " + formatDuration(longestSilence) + ".",
                           "It may be overloaded. See its log.");
        }
    }
    return cancelled();
}

Result<Json> Rpc::call(std::string_view operation, Json arguments) {
    return send(operation, std::move(arguments)).and_then([this] { return await(); });
}

} // namespace headroom
