#pragma once

#include "kubeconfig/login.h"
#include "net/http_client.h"

namespace headroom {

/// Requests to one context's API server, with its credentials.
class ApiClient {
public:
    ApiClient(KubeconfigFiles files, Context context, ExecOptions options);

    Login& login() { return m_login; }
    /// After a 401 it reads the credentials afresh and tries once more. The handlers never run inside this call.
    [[nodiscard]] Call send(Request request, ReplyHandlers handlers);

private:
    struct Exchange;
    void attempt(const std::weak_ptr<Exchange>& exchange, bool isRetry);

    Login m_login;
    HttpClient m_http;
};

/// The error for a reply that is not a success. `action` completes "may not …", as in "list pods".
Error refusal(const Reply& reply, std::string_view action);
std::string percentEncoded(std::string_view text);

} // namespace headroom
