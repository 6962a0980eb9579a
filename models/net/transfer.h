#pragma once

#include "net/http_client.h"
#include "net/request_log.h"

#include <curl/curl.h>

#include <array>

namespace headroom {

CURLM* newMultiHandle();

/// One request as a libcurl handle. It collects what arrives, and only a long stream's `onData` runs in a callback.
/// The method CONNECT only opens the connection, for the caller to speak on.
class Transfer {
public:
    Transfer(const Endpoint& endpoint, const Request& request, ReplyHandlers handlers);

    CURL* handle() const { return m_handle.get(); }
    void cancel() { m_over = true; }
    bool hasFallenSilent() const;

    /// Hands over the part of the body that has arrived.
    void deliver();
    void finish(CURLcode code);

private:
    using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

    static std::size_t onBody(char* data, std::size_t size, std::size_t count, void* self);
    static std::size_t onHeader(char* data, std::size_t size, std::size_t count, void* self);
    void setAddress(const Request& request, Strings& headers);
    void setMethod(const Request& request, Strings& headers);
    void setTls();
    int status() const;
    bool isStreaming() const { return m_handlers.onData && status() / 100 == 2; }

    Endpoint m_endpoint;
    ReplyHandlers m_handlers;
    RequestLog m_log;
    std::chrono::milliseconds m_silenceLimit;
    std::chrono::steady_clock::time_point m_lastHeard = std::chrono::steady_clock::now();
    List m_headers{nullptr, curl_slist_free_all};
    List m_connectTo{nullptr, curl_slist_free_all};
    std::array<char, CURL_ERROR_SIZE> m_errorText{};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_handle{curl_easy_init(), curl_easy_cleanup};
    Reply m_reply;
    bool m_hasNews = false;
    bool m_over = false;
};

} // namespace headroom
