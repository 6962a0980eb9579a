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

// Dask has no request for either of these, so they go as its own client sends a function.
constexpr std::string_view listRestrictions =
    "lambda scheduler: list({tuple(sorted({*(task.worker_restrictions or ()), *(task.host_restrictions or ())})) "
    "for task in scheduler.tasks.values() if (task.worker_restrictions or task.host_restrictions) "
    "and not task.loose_restrictions and task.state in ('waiting', 'queued', 'no-worker', 'processing')})";
// What the scheduler itself tells a worker whose retirement it gives up.
constexpr std::string_view resumeWorker = "lambda dask_worker: dask_worker.status.name == 'closing_gracefully' "
                                          "and dask_worker.handle_worker_status_change('running', 'headroom-resume')";

/// In pickle's oldest protocol, which every Python reads.
Json pickled(std::string_view lambda) {
    const std::string bytes = fmt::format("cbuiltins\neval\n(V{}\ntR.", lambda);
    return Json::binary({bytes.begin(), bytes.end()});
}

Request get(std::string path) {
    return {.path = std::move(path), .accept = "*/*", .silenceLimit = readSilence};
}

Json jsonOf(const Result<Reply>& reply) {
    return reply && reply->isSuccess() ? jsonOrNull(reply->body) : Json();
}

constexpr auto workerList = "list of workers";

template <class T>
Result<T> understood(std::optional<T> answer, std::string_view what) {
    if (!answer) {
        return failure(Stage::Scheduler, fmt::format("Its {} cannot be understood.", what), "See the scheduler's log.");
    }
    return std::move(*answer);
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
    return call("identity").and_then([](const Json& reply) { return understood(parseIdentity(reply), workerList); });
}

Result<Identity> SchedulerClient::identityByHttp() {
    return http(get("/json/identity.json")).and_then([this](const Reply& reply) {
        // A scheduler whose tasks are completing answers this one with 500.
        auto identity = parseIdentity(jsonOf(reply));
        return identity ? understood(std::move(identity), workerList)
                        : http(get("/info/main/workers.html")).and_then([](const Reply& page) {
                              return understood(parseWorkersPage(page.body), workerList);
                          });
    });
}

Result<Strings> SchedulerClient::addressesByRpc() {
    return call("ncores").and_then([](const Json& threads) -> Result<Strings> {
        Strings addresses;
        for (const auto& [address, count] : entriesOf(threads)) {
            addresses.push_back(address);
        }
        return understood(threads.is_object() ? std::optional(addresses) : std::nullopt, workerList);
    });
}

Result<Strings> SchedulerClient::addressesByHttp() {
    return http(get("/api/v1/get_workers")).map(jsonOf).and_then([](const Json& reply) -> Result<Strings> {
        Strings addresses;
        for (const Json& worker : itemsOf(at(reply, "workers"))) {
            addresses.push_back(textOf(at(worker, "address")));
        }
        return understood(at(reply, "workers").is_array() ? std::optional(addresses) : std::nullopt, workerList);
    });
}

Result<TaskCounts> SchedulerClient::countsByHttp() {
    return http(get("/json/counts.json")).and_then([](const Reply& reply) {
        return understood(parseCounts(jsonOf(reply)), "count of tasks");
    });
}

Result<WorkerPage> SchedulerClient::workerByHttp(const std::string& address) {
    // Encoded twice, or the API server's proxy would merge the address's slashes.
    return http(get(fmt::format("/info/worker/{}.html", percentEncoded(percentEncoded(address)))))
        .and_then([&](const Reply& reply) {
            if (reply.status != 404) {
                return understood(parseWorkerPage(reply.body), "page on a worker");
            }
            // Either it has left since it was listed, or the scheduler does not serve such pages.
            return identityByHttp().and_then([&](const Identity& now) -> Result<WorkerPage> {
                if (std::ranges::count(now.workers, address, &ConnectedWorker::address) > 0) {
                    return failure(Stage::Scheduler, "It has no page on a worker that it lists.",
                                   "Keep distributed.http.scheduler.info among its HTTP routes.");
                }
                return WorkerPage();
            });
        });
}

Result<std::optional<std::vector<Strings>>> SchedulerClient::taskRestrictions() {
    // A feed repeats until its connection closes.
    return connect().and_then([](Rpc rpc) -> Result<std::optional<std::vector<Strings>>> {
        const auto reply = rpc.call("feed", {{"function", pickled(listRestrictions)}, {"interval", 60}});
        // A blocked handler raises, and one that may not unpickle returns nothing.
        if (reply ? reply->is_null() : rpc.hasRaised()) {
            return std::nullopt;
        }
        return reply
            .and_then([](const Json& list) {
                std::vector<Strings> restrictions;
                std::ranges::transform(itemsOf(list), std::back_inserter(restrictions), stringsOf);
                return understood(list.is_array() ? std::optional(restrictions) : std::nullopt, "list of pinned tasks");
            })
            .map([](std::vector<Strings> restrictions) { return std::optional(std::move(restrictions)); });
    });
}

Result<void> SchedulerClient::resume(const Strings& addresses) {
    return call("broadcast", {{"msg", {{"op", "run"}, {"function", pickled(resumeWorker)}}}, {"workers", addresses}})
        .map([](const Json&) {});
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
    const auto counts = countsByHttp();
    return {std::move(identity->workers), counts ? std::optional(*counts) : std::nullopt, m_removals};
}

} // namespace headroom
