#include "kube/cluster_client.h"

#include "kube/api_client.h"
#include "kube/store.h"
#include "net/port_forward.h"

#include <fmt/format.h>

namespace headroom {

Result<Reply> ClusterClient::send(const Request& request, const std::stop_token& stop,
                                  const std::function<void(std::string_view)>& onData) {
    const std::stop_token& either = stop.stop_possible() ? stop : m_stop;
    std::optional<Endpoint> refused;
    while (true) {
        const auto endpoint = m_credentials(refused, either);
        auto reply =
            endpoint.and_then([&](const Endpoint& each) { return m_http.send(each, request, either, onData); });
        // A pod's own Date header passes through the proxy.
        if (reply && reply->date && !contains(request.path, "/proxy/")) {
            m_clockOffset = *reply->date - currentTime();
        }
        if (!reply || reply->status != 401 || refused || contains(request.path, "/proxy/")) {
            return reply;
        }
        refused = *endpoint;
    }
}

Result<Json> ClusterClient::fetch(const Request& request, std::string_view action) {
    return send(request).and_then([&](const Reply& reply) -> Result<Json> {
        if (!reply.isSuccess()) {
            return tl::make_unexpected(refusal(reply, action));
        }
        return parseJson(reply.body, "").map_error([&](const Error&) {
            return Error{Stage::Server, fmt::format("The answer to the request to {} is not JSON.", action),
                         "Check any proxy in front of the API server."};
        });
    });
}

Result<std::string> ClusterClient::pathOf(Kind kind, const std::string& ns, const std::string& name) {
    const KindInfo& info = infoOf(kind);
    if (!m_versions.contains(info.group)) {
        const auto group = fetch({fmt::format("/apis/{}", info.group)}, "read " + info.resource());
        if (!group) {
            return tl::make_unexpected(group.error());
        }
        m_versions.emplace(info.group, textOf(at(*group, "preferredVersion", "version")));
    }
    return fmt::format("/{}/{}{}/{}{}", info.group.empty() ? "api" : "apis",
                       info.apiVersion(labelValue(m_versions, info.group)),
                       ns.empty() ? "" : "/namespaces/" + percentEncoded(ns), info.plural,
                       name.empty() ? "" : "/" + percentEncoded(name));
}

Result<Json> ClusterClient::get(const ObjectRef& object) {
    auto found = pathOf(object.kind, object.ns, object.name).and_then([&](const std::string& path) {
        return fetch({path}, "get " + object.describe());
    });
    const bool isReplaced = found && !object.uid.empty() && at(*found, "metadata", "uid") != object.uid;
    if (isReplaced || (!found && found.error().stage == Stage::NotFound)) {
        return failure(Stage::Refused,
                       fmt::format("{} has been {}.", object.describe(), isReplaced ? "replaced" : "deleted"),
                       "Look at the cluster again.");
    }
    return found;
}

Result<void> ClusterClient::list(Kind kind, const std::string& ns, const std::string& query, ClusterSnapshot& into) {
    const KindInfo& info = infoOf(kind);
    const std::string action = "list " + info.resource();
    const auto reply = pathOf(kind, ns).and_then([&](const std::string& path) { return send({path + "?" + query}); });
    if (!reply || !reply->isSuccess()) {
        return tl::make_unexpected(reply ? refusal(*reply, action) : reply.error());
    }
    FieldParser parser;
    RecordTable table;
    const auto list = parser.parse(reply->body);
    const bool isList = list && list->isMap() && (*list)["items"].isList();
    for (const Field& item : isList ? (*list)["items"].items() : std::vector<Field>()) {
        std::ignore = table.put(info, item);
    }
    if (!isList || !table.firstFault().empty()) {
        return failure(Stage::Server,
                       fmt::format("The answer to the request to {} cannot be read. {}", action, table.firstFault()),
                       "Try again.");
    }
    info.publish(table.records(), into);
    return {};
}

Result<std::unique_ptr<Stream>> ClusterClient::forward(const Object& pod, int port) {
    const std::string path = fmt::format("/api/v1/namespaces/{}/pods/{}/portforward?ports={}", percentEncoded(pod.ns),
                                         percentEncoded(pod.name), port);
    return m_credentials(std::nullopt, m_stop)
        .and_then([&](const Endpoint& endpoint) { return forwardPort(endpoint, path, m_stop); })
        .and_then([&](Forwarded forwarded) -> Result<std::unique_ptr<Stream>> {
            if (!forwarded.stream) {
                return tl::make_unexpected(refusal(forwarded.reply, "port-forward to pod " + pod.path()));
            }
            return std::move(forwarded.stream);
        });
}

} // namespace headroom
