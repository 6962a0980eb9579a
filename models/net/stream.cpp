#include "net/stream.h"

#include "net/request_log.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t longestHead = 65536;
constexpr std::string_view endOfHead = "\r\n\r\n";

/// An error's body is short, and may come a moment after its head.
bool awaitsBody(std::string_view received) {
    const std::string head = lowered(before(received, endOfHead));
    const auto length = parseInteger(trimmed(before(after(head, "\ncontent-length:"), "\r")));
    return std::ssize(after(received, endOfHead)) < length.value_or(0) && received.size() < longestHead;
}

Result<Reply> converse(Stream& stream, const Request& request, const Strings& headers, const std::stop_token& stop) {
    const std::string content = request.body.empty() ? ""
                                                     : fmt::format("\r\nContent-Type: {}\r\nContent-Length: {}",
                                                                   request.contentType, request.body.size());
    if (const auto sent = stream.write(fmt::format("{} {} HTTP/1.1\r\n{}{}{}{}", request.method, request.path,
                                                   join(headers, "\r\n"), content, endOfHead, request.body));
        !sent) {
        return tl::make_unexpected(sent.error());
    }
    const auto deadline = std::chrono::steady_clock::now() + request.silenceLimit;
    std::string received;
    while (!contains(received, endOfHead) || awaitsBody(received)) {
        if (stop.stop_requested()) {
            return cancelled();
        }
        if (std::chrono::steady_clock::now() > deadline || (received.size() > longestHead)) {
            return failure(Stage::Connection, "No reply came.", "Try again.");
        }
        const auto more = stream.read(std::chrono::milliseconds(15));
        if (!more) {
            return tl::make_unexpected(more.error());
        }
        received += *more;
    }
    return Reply{parseCount(after(received, " ").substr(0, 3)).value_or(0), std::string(after(received, endOfHead))};
}

} // namespace

Result<Reply> exchange(Stream& stream, const Request& request, const Strings& headers, const std::stop_token& stop) {
    RequestLog log(request);
    Result<Reply> reply = converse(stream, request, headers, stop);
    if (reply || !stop.stop_requested()) {
        log.end(reply ? std::optional(reply->status) : std::nullopt);
    }
    return reply;
}

} // namespace headroom
