#pragma once

#include "net/stream.h"

namespace headroom {

class Transfer;

/// Requests for a thread that has nothing else to do. It keeps its connections open from one to the next.
class BlockingHttp {
public:
    BlockingHttp();
    ~BlockingHttp();
    BlockingHttp(const BlockingHttp&) = delete;
    BlockingHttp& operator=(const BlockingHttp&) = delete;

    /// An error means that no whole reply came, though the server may have acted. See ReplyHandlers for `onData`.
    Result<Reply> send(const Endpoint& endpoint, const Request& request, const std::stop_token& stop = {},
                       const std::function<void(std::string_view)>& onData = {});

private:
    friend class Socket;
    void perform(Transfer& transfer, const std::stop_token& stop);

    void* m_multi;
};

/// A connection to an endpoint, through its proxy and TLS, on which the caller speaks.
class Socket : public Stream {
public:
    static Result<std::unique_ptr<Socket>> open(const Endpoint& endpoint, const std::stop_token& stop);
    ~Socket() override;

    Result<void> write(std::string_view bytes) override;
    Result<std::string> read(std::chrono::milliseconds patience) override;

private:
    Socket() = default;
    bool waitFor(short events, std::chrono::milliseconds patience) const;

    BlockingHttp m_http;
    Result<Reply> m_outcome;
    std::unique_ptr<Transfer> m_transfer;
};

} // namespace headroom
