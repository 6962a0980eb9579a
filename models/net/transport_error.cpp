#include "net/transport_error.h"

#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

/// Host and port alone, since a URL can carry a password.
std::string addressOf(const std::string& url) {
    return QUrl(QString::fromStdString(url)).adjusted(QUrl::RemoveUserInfo).authority().toStdString();
}

} // namespace

Error transportError(CURLcode code, std::string_view detail, long proxyStatus, const Endpoint& endpoint) {
    const std::string server = addressOf(endpoint.server);
    const bool quotesUrl = detail.empty() || contains(detail, "@");
    const std::string cause = excerpt(quotesUrl ? curl_easy_strerror(code) : detail);

    const bool unreached = code == CURLE_COULDNT_CONNECT || code == CURLE_COULDNT_RESOLVE_PROXY || code == CURLE_PROXY;
    if (!endpoint.proxy.empty() && (unreached || proxyStatus >= 300)) {
        return {Stage::Proxy,
                fmt::format("The proxy {} did not connect to {}: {}.", addressOf(endpoint.proxy), server, cause),
                "Check proxy-url in the kubeconfig, or HTTPS_PROXY and NO_PROXY."};
    }
    switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST:
        return {Stage::Dns, fmt::format("The name of {} does not resolve.", server),
                "Check your VPN and network, and that the cluster still exists."};
    case CURLE_PEER_FAILED_VERIFICATION:
        return {Stage::Tls, fmt::format("The certificate of {} is not trusted: {}.", server, cause),
                "Fetch the cluster's kubeconfig again, or set certificate-authority or tls-server-name in it."};
    case CURLE_SSL_CACERT_BADFILE:
        return {Stage::Tls, "The certificate authority in the kubeconfig is not a PEM certificate.",
                "Fetch the cluster's kubeconfig again."};
    case CURLE_SSL_CERTPROBLEM:
        return {Stage::Tls, fmt::format("The client certificate or key cannot be used: {}.", cause),
                "Check that both are unencrypted PEM, and that they belong together."};
    case CURLE_SSL_CONNECT_ERROR:
        return {Stage::Tls, fmt::format("The handshake with {} failed: {}.", server, cause),
                "Check that the server URL has the right scheme and port."};
    case CURLE_OPERATION_TIMEDOUT:
        return {Stage::Connection, fmt::format("{} does not answer.", server),
                "Check your VPN, and that the cluster admits your address."};
    default: break;
    }
    if (contains(detail, "alert") && contains(detail, "certificate")) {
        return {Stage::Tls, fmt::format("{} refused the client certificate: {}.", server, cause),
                "Fetch a new kubeconfig or certificate."};
    }
    return {Stage::Connection, fmt::format("No reply from {}: {}.", server, cause),
            "Check that the cluster is up, and that your VPN or tunnel is open."};
}

} // namespace headroom
