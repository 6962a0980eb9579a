#pragma once

#include "net/http_client.h"

#include <stop_token>

namespace headroom {

/// Bytes in both directions.
class Stream {
public:
    virtual ~Stream() = default;

    virtual Result<void> write(std::string_view bytes) = 0;
    /// Empty where nothing came in that time.
    virtual Result<std::string> read(std::chrono::milliseconds patience) = 0;
};

/// Speaks HTTP/1.1 on a stream that libcurl cannot use. `request` gives the method, path and body; `headers` include
/// Host. It reads the reply's head and Content-Length, and the body is all that has arrived by then.
Result<Reply> exchange(Stream& stream, const Request& request, const Strings& headers, const std::stop_token& stop);

} // namespace headroom
