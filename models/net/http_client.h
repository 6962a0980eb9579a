#pragma once

#include "core/endpoint.h"
#include "core/result.h"
#include "core/timestamp.h"

#include <functional>
#include <memory>

namespace headroom {

struct Request {
    std::string path; ///< With its query, below the endpoint's server.
    std::string accept = "application/json";
    std::chrono::milliseconds silenceLimit = Seconds(30); ///< It fails after this long without a byte.
    std::string method = "GET";
    std::string body;
    std::string contentType = "application/json";
    /// Over HTTP/2, where the server speaks it, which spares a handshake. Not for a watch: one that is begun anew
    /// because it fell silent must not meet the same dead connection.
    bool sharesConnection = false;
};

struct Reply {
    int status = 0;
    std::string body; ///< Empty where it was streamed.
    std::optional<Time> date;
    std::optional<Seconds> retryAfter;

    bool isSuccess() const { return status / 100 == 2; }
};

struct ReplyHandlers {
    /// Where set, it gets the body of a successful reply as it arrives, starting with a call that may be empty.
    std::function<void(std::string_view)> onData;
    /// An error here means that no whole reply came. A refusal is a Reply.
    std::function<void(const Result<Reply>&)> onDone;
};

/// Keeps a request going. Dropping it cancels the request, which is safe inside the request's own handlers.
using Call = std::shared_ptr<void>;

/// HTTP and TLS through libcurl, driven by the event loop of the thread that makes it.
class HttpClient {
public:
    HttpClient();
    ~HttpClient();

    [[nodiscard]] Call send(const Endpoint& endpoint, const Request& request, ReplyHandlers handlers);

private:
    class Pump;
    std::shared_ptr<Pump> m_pump;
};

} // namespace headroom
