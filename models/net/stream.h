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

/// Speaks HTTP/1.1 on a stream that libcurl cannot use. The reply's body is what arrived with its head, or until
/// its Content-Length was met.
/// `request` gives the method, path and body; `headers` include Host.
Result<Reply> exchange(Stream& stream, const Request& request, const Strings& headers, const std::stop_token& stop);

} // namespace headroom
