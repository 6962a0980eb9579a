#include "dask/scheduler_client.h"

#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int gatewayDashboardPort = 8787;
constexpr Seconds readSilence{8};
// Each refused port-forward is a line in the cluster's audit log.
constexpr std::chrono::minutes pauseAfterRefusal{10};
constexpr Seconds pauseAfterFailure{20};

Request get(std::string path) {
    return {.path = std::move(path), .accept = "*/*", .silenceLimit = readSilence};
}

Json jsonOf(const Result<Reply>& reply) {
    return reply && reply->isSuccess() ? jsonOrNull(reply->body) : Json();
}

tl::unexpected<Error> unclearWorkers() {
    return failure(Stage::Scheduler, "Its list of workers cannot be understood.", "See the scheduler's log.");
}

Result<Identity> understood(std::optional<Identity> identity) {
    if (!identity) {
        return unclearWorkers();
    }
    return std::move(*identity);
}

} // namespace

SchedulerClient::SchedulerClient(ClusterClient& cluster, const DaskLayout& layout, const std::stop_token& stop)
    : m_cluster(cluster),
      m_stop(stop.stop_possible() ? stop : cluster.stop()),
      m_pod(layout.scheduler),
      m_commPort(layout.operated ? std::optional(layout.operated->commPort) : std::nullopt) {
    const std::string root = "/api/v1/namespaces/" + percentEncoded(m_pod->ns);
    const std::string name = percentEncoded(layout.object().name);
    m_proxies = {layout.operated ? fmt::format("{}/services/{}-scheduler:http-dashboard/proxy", root, name)
                                 : fmt::format("{}/services/dask-{}:dashboard/proxy", root, name),
                 fmt::format("{}/pods/{}:{}/proxy", root, percentEncoded(m_pod->name),
                             layout.operated ? layout.operated->dashboardPort : gatewayDashboardPort)};
}

Result<Rpc> SchedulerClient::connect() {
    if (!m_commPort) {
        return failure(Stage::Forbidden, "A Gateway cluster's scheduler needs its own TLS key.", "");
    }
    return m_cluster.forward(*m_pod, *m_commPort).and_then([this](std::unique_ptr<Stream> stream) {
        return Rpc::open(std::move(stream), m_stop);
    });
}

Result<Json> SchedulerClient::call(std::string_view operation, Json arguments) {
    if (!m_rpc) {
        auto rpc = connect();
        if (!rpc) {
            return tl::make_unexpected(rpc.error());
        }
        m_rpc = std::move(*rpc);
    }
    // A late reply would be taken for that of the next request.
    return m_rpc->call(operation, std::move(arguments)).or_else([this](const Error&) { m_rpc.reset(); });
}

Result<Reply> SchedulerClient::http(Request request) {
    const std::string path = request.path;
    std::optional<Error> error;
    for (std::string& proxy : m_proxies) {
        request.path = proxy + path;
        auto reply = m_cluster.send(request, m_stop);
        const bool isApiServers = reply && !reply->isSuccess() && at(jsonOrNull(reply->body), "kind") == "Status";
        if (!isApiServers) {
            std::swap(proxy, m_proxies[0]);
            return reply;
        }
        // A way that is allowed and fails tells more than one that is closed.
        if (!error || reply->status >= 500) {
            error = refusal(*reply, "reach the scheduler through the proxy");
        }
        // The scheduler may have had the request.
        if (request.method != "GET") {
            break;
        }
    }
    return tl::make_unexpected(error.value_or(Error()));
}

Result<Identity> SchedulerClient::identityByRpc() {
    return call("identity").map(parseIdentity).and_then(understood);
}

Result<Identity> SchedulerClient::identityByHttp() {
    return http(get("/json/identity.json")).and_then([this](const Reply& reply) {
        // A scheduler whose tasks are completing answers this one with 500.
        auto identity = parseIdentity(jsonOf(reply));
        return identity ? understood(std::move(identity))
                        : http(get("/info/main/workers.html")).and_then([](const Reply& page) {
                              return understood(parseWorkersPage(page.body));
                          });
    });
}

Result<Strings> SchedulerClient::addressesByRpc() {
    return call("ncores").and_then([](const Json& threads) -> Result<Strings> {
        Strings addresses;
        for (const auto& [address, count] : entriesOf(threads)) {
            addresses.push_back(address);
        }
        return threads.is_object() ? Result<Strings>(addresses) : unclearWorkers();
    });
}

Result<Strings> SchedulerClient::addressesByHttp() {
    return http(get("/api/v1/get_workers")).map(jsonOf).and_then([](const Json& reply) -> Result<Strings> {
        Strings addresses;
        for (const Json& worker : itemsOf(at(reply, "workers"))) {
            addresses.push_back(textOf(at(worker, "address")));
        }
        return at(reply, "workers").is_array() ? Result<Strings>(addresses) : unclearWorkers();
    });
}

Result<bool> SchedulerClient::hasHttpApi() {
    return http(get("/api/v1/get_workers")).map(&Reply::isSuccess);
}

std::vector<Removal> SchedulerClient::readRemovals(bool hasRpc) {
    if (const auto events = hasRpc ? call("events", {{"topic", "all"}}) : Result<Json>(); events && hasRpc) {
        return removalsInEvents(*events);
    }
    return removalsInLog(http(get("/info/main/logs.html")).value_or(Reply()).body);
}

SchedulerReading SchedulerClient::read() {
    const auto now = std::chrono::steady_clock::now();
    Result<Identity> identity = tl::make_unexpected(Error());
    if (now >= m_nextRpcTry) {
        identity = identityByRpc();
        if (!identity) {
            m_nextRpcTry = now + (identity.error().stage == Stage::Forbidden ? pauseAfterRefusal : pauseAfterFailure);
        }
    }
    const bool hasRpc = identity.has_value();
    identity = hasRpc ? std::move(identity) : identityByHttp();
    if (!identity) {
        return {.removals = m_removals, .fault = identity.error().message};
    }
    Strings addresses;
    std::ranges::transform(identity->workers, std::back_inserter(addresses), &ConnectedWorker::address);
    std::ranges::sort(addresses);
    if (!m_lastAddresses || !std::ranges::includes(addresses, *m_lastAddresses)) {
        m_removals = readRemovals(hasRpc);
    }
    m_lastAddresses = std::move(addresses);
    return {std::move(identity->workers), parseCounts(jsonOf(http(get("/json/counts.json")))), m_removals};
}

} // namespace headroom
