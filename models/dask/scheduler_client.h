#pragma once

#include "dask/layout.h"
#include "dask/replies.h"
#include "dask/rpc.h"
#include "kube/cluster_client.h"

namespace headroom {

/// The two ways to one Dask scheduler: its RPC through a port-forward, and its HTTP through the API server's proxy.
class SchedulerClient {
public:
    /// The layout must have a scheduler pod. Where given, `stop` ends its waits instead of the cluster's own token.
    SchedulerClient(ClusterClient& cluster, const DaskLayout& layout, const std::stop_token& stop = {});

    /// A connection of the caller's own.
    Result<Rpc> connect();
    /// On a connection that is kept, and made again after a failure.
    Result<Json> call(std::string_view operation, Json arguments = Json::object());
    /// The scheduler's own reply. A refusal by the API server is an error.
    Result<Reply> http(Request request);

    Result<Identity> identityByRpc();
    Result<Identity> identityByHttp();
    /// The workers' addresses, each by another question than that for the identity.
    Result<Strings> addressesByRpc();
    Result<Strings> addressesByHttp();
    Result<TaskCounts> countsByHttp();
    Result<WorkerPage> workerByHttp(const std::string& address);
    /// For each unfinished task that may run only on certain workers, their addresses or hosts. Absent where the
    /// scheduler answers that it will not run the function that lists them.
    Result<std::optional<std::vector<Strings>>> taskRestrictions();
    /// Puts drained workers back in service.
    Result<void> resume(const Strings& addresses);
    /// Whether /api/v1 is on, which it is not by default.
    Result<bool> hasHttpApi();
    /// "services/proxy" or "pods/proxy": the one that last answered.
    std::string proxyResource() const { return contains(m_proxies[0], "/services/") ? "services/proxy" : "pods/proxy"; }
    /// All that can be read, by whichever way works.
    SchedulerReading read();

private:
    std::vector<Removal> readRemovals(bool hasRpc);

    ClusterClient& m_cluster;
    std::stop_token m_stop;
    std::shared_ptr<const Pod> m_pod;
    std::optional<int> m_commPort; ///< Absent under Gateway, whose RPC needs the cluster's TLS key.
    Strings m_proxies;             ///< The one that last worked comes first.
    std::optional<Rpc> m_rpc;
    std::chrono::steady_clock::time_point m_nextRpcTry;
    std::optional<Strings> m_lastAddresses;
    std::vector<Removal> m_removals;
};

} // namespace headroom
