#include "net/blocking_http.h"

#include "net/transfer.h"

#include <poll.h>

namespace headroom {
namespace {

constexpr int silenceCheckMilliseconds = 100;
constexpr Seconds longestWrite{15};

tl::unexpected<Error> closed() {
    return failure(Stage::Connection, "The connection was closed.", "Try again.");
}

} // namespace

BlockingHttp::BlockingHttp() : m_multi(newMultiHandle()) {}

BlockingHttp::~BlockingHttp() {
    curl_multi_cleanup(m_multi);
}

void BlockingHttp::perform(Transfer& transfer, const std::stop_token& stop) {
    curl_multi_add_handle(m_multi, transfer.handle());
    const std::stop_callback wake(stop, [this] { curl_multi_wakeup(m_multi); });
    while (!stop.stop_requested()) {
        int count = 0;
        curl_multi_perform(m_multi, &count);
        transfer.deliver();
        if (const CURLMsg* message = curl_multi_info_read(m_multi, &count)) {
            transfer.finish(message->data.result);
            return;
        }
        if (transfer.hasFallenSilent()) {
            transfer.finish(CURLE_OPERATION_TIMEDOUT);
            return;
        }
        curl_multi_poll(m_multi, nullptr, 0, silenceCheckMilliseconds, nullptr);
    }
}

Result<Reply> BlockingHttp::send(const Endpoint& endpoint, const Request& request, const std::stop_token& stop,
                                 const std::function<void(std::string_view)>& onData) {
    Result<Reply> outcome = cancelled();
    Transfer transfer(endpoint, request, {onData, [&](const Result<Reply>& reply) { outcome = reply; }});
    perform(transfer, stop);
    curl_multi_remove_handle(m_multi, transfer.handle());
    return outcome;
}

Result<std::unique_ptr<Socket>> Socket::open(const Endpoint& endpoint, const std::stop_token& stop) {
    std::unique_ptr<Socket> socket(new Socket);
    Result<Reply>& outcome = socket->m_outcome = cancelled();
    socket->m_transfer = std::make_unique<Transfer>(
        endpoint, Request{.path = "/", .method = "CONNECT"},
        ReplyHandlers{.onDone = [&outcome](const Result<Reply>& reply) { outcome = reply; }});
    socket->m_http.perform(*socket->m_transfer, stop);
    return outcome.map([&](const Reply&) { return std::move(socket); });
}

Socket::~Socket() {
    curl_multi_remove_handle(m_http.m_multi, m_transfer->handle());
}

bool Socket::waitFor(short events, std::chrono::milliseconds patience) const {
    pollfd watched{CURL_SOCKET_BAD, events, 0};
    curl_easy_getinfo(m_transfer->handle(), CURLINFO_ACTIVESOCKET, &watched.fd);
    return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

Result<void> Socket::write(std::string_view bytes) {
    while (!bytes.empty()) {
        std::size_t sent = 0;
        const CURLcode code = curl_easy_send(m_transfer->handle(), bytes.data(), bytes.size(), &sent);
        if (code != CURLE_OK && (code != CURLE_AGAIN || !waitFor(POLLOUT, longestWrite))) {
            return closed();
        }
        bytes.remove_prefix(sent);
    }
    return {};
}

Result<std::string> Socket::read(std::chrono::milliseconds patience) {
    std::array<char, 16384> buffer{};
    std::size_t size = 0;
    // TLS may hold bytes that the socket no longer shows, so it is asked first.
    CURLcode code = curl_easy_recv(m_transfer->handle(), buffer.data(), buffer.size(), &size);
    if (code == CURLE_AGAIN && waitFor(POLLIN, patience)) {
        code = curl_easy_recv(m_transfer->handle(), buffer.data(), buffer.size(), &size);
    }
    if (code != CURLE_AGAIN && (code != CURLE_OK || size == 0)) {
        return closed();
    }
    return std::string(buffer.data(), size);
}

} // namespace headroom
