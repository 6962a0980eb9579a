#pragma once

#include "formats/json.h"
#include "net/stream.h"

namespace headroom {

/// One connection to a Dask scheduler's own protocol: one request, then its reply.
class Rpc {
public:
    static Result<Rpc> open(std::unique_ptr<Stream> stream, const std::stop_token& stop);

    Result<void> send(std::string_view operation, Json arguments);
    /// Absent where the whole reply has not come in that time.
    Result<std::optional<Json>> receive(std::chrono::milliseconds patience);
    Result<Json> call(std::string_view operation, Json arguments = Json::object());
    /// Whether the scheduler has answered a request with an exception.
    bool hasRaised() const { return m_hasRaised; }

private:
    Rpc(std::unique_ptr<Stream> stream, std::stop_token stop) : m_stream(std::move(stream)), m_stop(std::move(stop)) {}
    Result<Json> await();

    std::unique_ptr<Stream> m_stream;
    std::stop_token m_stop;
    std::string m_received;
    bool m_hasRaised = false;
};

std::string encodeMessage(const Json& message);
/// Takes one message off the front of `received`; absent where it is not whole yet. A key that is not text becomes
/// its JSON, and a set becomes a list.
Result<std::optional<Json>> takeMessage(std::string& received);

} // namespace headroom
