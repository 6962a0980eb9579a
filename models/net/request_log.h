#pragma once

#include "net/http_client.h"

namespace headroom {

/// Writes one line to the category headroom.http when a request ends. It keeps only the method and the path without
/// its query, so no credential, header or body can reach the log.
class RequestLog {
public:
    explicit RequestLog(const Request& request);
    /// A request that has not ended by now was cancelled.
    ~RequestLog();
    RequestLog(const RequestLog&) = delete;
    RequestLog& operator=(const RequestLog&) = delete;

    /// `status` is absent where no whole reply came, and 0 for a bare connection.
    void end(std::optional<int> status);

private:
    void write(const char* outcome);

    std::string m_request; ///< Empty while the category is off, and once the line is written.
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace headroom
