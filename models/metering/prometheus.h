#pragma once

#include "kube/cluster_client.h"
#include "metering/exposition.h"

namespace headroom {

struct PrometheusAddress {
    std::string url; ///< One of these two is set.
    std::string proxyPath;

    /// Reads a URL, or a Service as NAMESPACE/NAME:PORT with an optional path after it. A URL that could hold a
    /// credential is refused, and no error quotes the text.
    static Result<PrometheusAddress> parse(std::string_view text);
};

using TimedValues = std::vector<std::pair<Time, double>>;

struct TimeSeries {
    Labels labels;
    TimedValues values; ///< In order.
};

/// Queries that wait for their answers. The cluster's credentials go only to its API server.
class Prometheus {
public:
    Prometheus(PrometheusAddress address, ClusterClient& cluster) : m_address(std::move(address)), m_cluster(cluster) {}

    /// With no time, now.
    Result<Measurements> query(const std::string& expression, std::optional<Time> time = std::nullopt);
    Result<std::vector<TimeSeries>> queryRange(const std::string& expression, Time from, Time to, Seconds step);

private:
    Result<Json> ask(const std::string& path);

    PrometheusAddress m_address;
    ClusterClient& m_cluster;
    BlockingHttp m_http;
};

/// A label's value, quoted for PromQL.
std::string promQuoted(std::string_view value);

} // namespace headroom
