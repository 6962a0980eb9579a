#pragma once

#include "core/object_ref.h"
#include "formats/json.h"
#include "kube/credentials.h"
#include "kube/kinds.h"
#include "net/blocking_http.h"

namespace headroom {

/// Requests to one API server that wait for their answers. It is for one thread, and not the window's.
class ClusterClient {
public:
    /// Once `stop` is requested, every request fails at once.
    explicit ClusterClient(Credentials credentials, std::stop_token stop = {})
        : m_credentials(std::move(credentials)), m_stop(std::move(stop)) {}

    /// After a 401 it tries once more. `stop` ends this request alone. See ReplyHandlers for `onData`.
    Result<Reply> send(const Request& request, const std::stop_token& stop = {},
                       const std::function<void(std::string_view)>& onData = {});
    /// The JSON of a successful reply. `action` completes "may not …".
    Result<Json> fetch(const Request& request, std::string_view action);

    Result<std::string> pathOf(Kind kind, const std::string& ns, const std::string& name = "");
    /// It fails where another object has taken the name since `object` was read.
    Result<Json> get(const ObjectRef& object);
    /// Reads the objects of this kind that match `query` into the snapshot. With no `ns`, those of all namespaces.
    Result<void> list(Kind kind, const std::string& ns, const std::string& query, ClusterSnapshot& into);
    Result<std::unique_ptr<Stream>> forward(const Object& pod, int port);

    /// By the API server's clock.
    Time now() const { return currentTime() + m_clockOffset; }
    const std::stop_token& stop() const { return m_stop; }

private:
    Credentials m_credentials;
    std::stop_token m_stop;
    BlockingHttp m_http;
    Labels m_versions{{"", "v1"}, {"apps", "v1"}};
    Seconds m_clockOffset{0};
};

} // namespace headroom
