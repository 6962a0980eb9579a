#include "net/transfer.h"

#include "core/quantity.h"
#include "net/transport_error.h"

#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr long connectSeconds = 10;
constexpr long keepAliveSeconds = 15;
constexpr std::size_t bufferLimit = 256 * mebibyte;
constexpr std::size_t streamedAtOnce = std::size_t{64} * 1024;
constexpr long smallestUploadBuffer = 16L * 1024;

curl_slist* listOf(const Strings& lines) {
    curl_slist* list = nullptr;
    for (const std::string& line : lines) {
        list = curl_slist_append(list, line.c_str());
    }
    return list;
}

std::string hostOf(const QUrl& url) {
    const std::string host = url.host(QUrl::FullyEncoded).toStdString();
    return contains(host, ":") ? "[" + host + "]" : host;
}

} // namespace

CURLM* newMultiHandle() {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    return curl_multi_init();
}

Transfer::Transfer(const Endpoint& endpoint, const Request& request, ReplyHandlers handlers)
    : m_endpoint(endpoint), m_handlers(std::move(handlers)), m_log(request), m_silenceLimit(request.silenceLimit) {
    Strings headers = endpoint.headers;
    headers.push_back("Accept: " + request.accept);
    setAddress(request, headers);
    setMethod(request, headers);
    setTls();
    m_headers.reset(listOf(headers));

    CURL* curl = handle();
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, m_headers.get());
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "headroom/" HEADROOM_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, endpoint.compress ? "gzip" : nullptr);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION,
                     request.sharesConnection ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_UPLOAD_BUFFERSIZE, smallestUploadBuffer);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    // Otherwise cancelling waits for a DNS lookup that hangs.
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connectSeconds);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPIDLE, keepAliveSeconds);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPINTVL, keepAliveSeconds / 3);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, m_errorText.data());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, onBody);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, onHeader);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, this);
}

void Transfer::setAddress(const Request& request, Strings& headers) {
    QUrl url(QString::fromStdString(m_endpoint.server));
    if (!m_endpoint.tlsServerName.empty() && url.scheme() == u"https") {
        // libcurl verifies the URL's host, so the URL takes the TLS name and the connection is sent to the real host.
        const int port = url.port(443);
        headers.push_back(fmt::format("Host: {}:{}", hostOf(url), port));
        m_connectTo.reset(listOf({fmt::format("::{}:{}", hostOf(url), port)}));
        curl_easy_setopt(handle(), CURLOPT_CONNECT_TO, m_connectTo.get());
        url.setHost(QString::fromStdString(m_endpoint.tlsServerName));
    }
    const std::string address = url.toEncoded(QUrl::StripTrailingSlash).toStdString();
    const std::string full = (address.ends_with('/') ? address.substr(0, address.size() - 1) : address) + request.path;
    curl_easy_setopt(handle(), CURLOPT_URL, full.c_str());
    // Empty values stop libcurl from applying the proxy variables by rules of its own.
    curl_easy_setopt(handle(), CURLOPT_PROXY, m_endpoint.proxy.c_str());
    curl_easy_setopt(handle(), CURLOPT_NOPROXY, "");
    curl_easy_setopt(handle(), CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
}

void Transfer::setMethod(const Request& request, Strings& headers) {
    if (request.method == "CONNECT") {
        curl_easy_setopt(handle(), CURLOPT_CONNECT_ONLY, 1L);
        curl_easy_setopt(handle(), CURLOPT_HTTPPROXYTUNNEL, 1L);
        return;
    }
    if (request.method == "GET") {
        return;
    }
    headers.insert(headers.end(), {"Content-Type: " + request.contentType, "Expect:"});
    curl_easy_setopt(handle(), CURLOPT_COPYPOSTFIELDS, request.body.c_str());
    curl_easy_setopt(handle(), CURLOPT_CUSTOMREQUEST, request.method.c_str());
    // libcurl sends a request again where a reused connection closes unanswered, which a write must never be.
    curl_easy_setopt(handle(), CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(handle(), CURLOPT_FORBID_REUSE, 1L);
}

void Transfer::setTls() {
    const auto setPem = [this](CURLoption option, std::string& pem) {
        if (!pem.empty()) {
            curl_blob blob{pem.data(), pem.size(), CURL_BLOB_COPY};
            curl_easy_setopt(handle(), option, &blob);
        }
    };
    setPem(CURLOPT_CAINFO_BLOB, m_endpoint.authorityPem);
    setPem(CURLOPT_SSLCERT_BLOB, m_endpoint.certificatePem);
    setPem(CURLOPT_SSLKEY_BLOB, m_endpoint.keyPem);
    // An empty password keeps OpenSSL from asking for one on the terminal.
    curl_easy_setopt(handle(), CURLOPT_KEYPASSWD, "");
    if (!m_endpoint.authorityPem.empty() || m_endpoint.insecure) {
        curl_easy_setopt(handle(), CURLOPT_CAINFO, nullptr);
        curl_easy_setopt(handle(), CURLOPT_CAPATH, nullptr);
    }
    curl_easy_setopt(handle(), CURLOPT_SSL_VERIFYPEER, m_endpoint.insecure ? 0L : 1L);
    curl_easy_setopt(handle(), CURLOPT_SSL_VERIFYHOST, m_endpoint.insecure ? 0L : 2L);
}

std::size_t Transfer::onBody(char* data, std::size_t size, std::size_t count, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    if (transfer.m_over || transfer.m_reply.body.size() > bufferLimit) {
        return 0;
    }
    transfer.m_reply.body.append(data, size * count);
    transfer.m_hasNews = true;
    // One turn of libcurl can unpack tens of megabytes.
    if (transfer.m_reply.body.size() >= streamedAtOnce) {
        transfer.deliver();
    }
    transfer.m_lastHeard = std::chrono::steady_clock::now();
    return size * count;
}

std::size_t Transfer::onHeader(char* data, std::size_t size, std::size_t count, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    const std::string_view line = trimmed({data, size * count});
    const std::string name = lowered(before(line, ":"));
    const std::string value(trimmed(after(line, ":")));
    if (name == "date") {
        const time_t date = curl_getdate(value.c_str(), nullptr);
        transfer.m_reply.date = date > 0 ? std::optional(Time(Seconds(date))) : std::nullopt;
    } else if (const auto seconds = parseInteger(value); seconds && name == "retry-after") {
        transfer.m_reply.retryAfter = Seconds(std::clamp<std::int64_t>(*seconds, 0, 300));
    }
    transfer.m_hasNews = line.empty();
    transfer.m_lastHeard = std::chrono::steady_clock::now();
    return size * count;
}

int Transfer::status() const {
    long code = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &code);
    return static_cast<int>(code);
}

bool Transfer::hasFallenSilent() const {
    return std::chrono::steady_clock::now() - m_lastHeard > m_silenceLimit;
}

void Transfer::deliver() {
    if (!m_over && std::exchange(m_hasNews, false) && isStreaming()) {
        m_handlers.onData(m_reply.body);
        m_reply.body.clear();
    }
}

void Transfer::finish(CURLcode code) {
    deliver();
    if (std::exchange(m_over, true)) {
        return;
    }
    m_log.end(code == CURLE_OK ? std::optional(status()) : std::nullopt);
    if (code != CURLE_OK) {
        long proxyStatus = 0;
        curl_easy_getinfo(handle(), CURLINFO_HTTP_CONNECTCODE, &proxyStatus);
        m_handlers.onDone(tl::make_unexpected(transportError(code, m_errorText.data(), proxyStatus, m_endpoint)));
        return;
    }
    m_reply.status = status();
    m_handlers.onDone(std::move(m_reply));
}

} // namespace headroom
