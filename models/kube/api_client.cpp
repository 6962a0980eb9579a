#include "kube/api_client.h"

#include "formats/json.h"
#include "kube/protobuf/to_json.h"

#include <fmt/format.h>

namespace headroom {

struct ApiClient::Exchange {
    Request request;
    ReplyHandlers handlers;
    Call transfer;
};

ApiClient::ApiClient(KubeconfigFiles files, Context context, ExecOptions options)
    : m_login(std::move(files), std::move(context), std::move(options)) {}

Call ApiClient::send(Request request, ReplyHandlers handlers) {
    auto exchange = std::make_shared<Exchange>(Exchange{std::move(request), std::move(handlers)});
    QTimer::singleShot(0, &m_login, [this, weak = std::weak_ptr(exchange)] { attempt(weak, false); });
    return exchange;
}

void ApiClient::attempt(const std::weak_ptr<Exchange>& exchange, bool isRetry) {
    m_login.authorize([=, this](const Result<Endpoint>& endpoint) {
        const auto current = exchange.lock();
        if (!current) {
            return;
        }
        if (!endpoint) {
            current->handlers.onDone(tl::make_unexpected(endpoint.error()));
            return;
        }
        const auto onDone = [=, this](const Result<Reply>& reply) {
            const bool refused = reply && reply->status == 401;
            if (refused) {
                m_login.noteRefused(*endpoint, refusal(*reply, ""));
            } else if (reply) {
                m_login.noteAccepted();
            }
            if (refused && !isRetry) {
                attempt(exchange, true);
            } else if (const auto waiting = exchange.lock()) {
                waiting->handlers.onDone(reply);
            }
        };
        current->transfer = m_http.send(*endpoint, current->request, {current->handlers.onData, onDone});
    });
}

Error refusal(const Reply& reply, std::string_view action) {
    const Json status = jsonOrNull(protobuf::statusJson(reply.body));
    const std::string said = excerpt(textOf(at(status, "message")), 400);
    const std::string detail = said.empty() ? "" : ": " + said;
    switch (reply.status) {
    case 401:
        return {Stage::Unauthorized, "The cluster did not accept this context's credentials.",
                "They may have expired. Log in again, or fetch a new kubeconfig."};
    case 403:
        return {Stage::Forbidden, fmt::format("This account may not {}{}.", action, detail),
                "Ask the cluster's administrator for that right, or choose another context or namespace."};
    case 404:
        return {Stage::NotFound, fmt::format("The server cannot {}{}.", action, detail),
                "Check the server URL in the kubeconfig, with its path."};
    default:
        return {Stage::Server,
                fmt::format("The request to {} was answered with status {}{}.", action, reply.status, detail),
                reply.status / 100 == 3
                    ? "Headroom follows no redirects. Check the server URL, and log in to any proxy in front of it."
                    : "Check the health of the control plane, and of any proxy in front of it."};
    }
}

std::string percentEncoded(std::string_view text) {
    return QByteArray(text.data(), std::ssize(text)).toPercentEncoding().toStdString();
}

} // namespace headroom
