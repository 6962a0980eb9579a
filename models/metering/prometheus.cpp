#include "metering/prometheus.h"

#include "kube/api_client.h"

#include <QRegularExpression>
#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto checkAddress = "Check the Prometheus address in the settings.";

TimedValues valuesIn(const Json& points, Time from, Time to) {
    TimedValues values;
    for (const Json& each : itemsOf(points)) {
        const auto& point = itemsOf(each);
        const auto value =
            point.size() == 2 && point[0].is_number_integer() ? parseDecimal(textOf(point[1])) : std::nullopt;
        const Time time(Seconds(value ? point[0].get<std::int64_t>() : 0));
        if (value && time >= from && time <= to && (values.empty() || time > values.back().first)) {
            values.emplace_back(time, *value);
        }
    }
    return values;
}

/// Thanos and remote reads only warn of a store that did not answer. PromQL's own remarks are on the query instead.
std::optional<std::string> omissionIn(const Json& body) {
    for (const std::string& warning : stringsOf(at(body, "warnings"))) {
        if (!contains(warning, "PromQL info") && !contains(warning, "PromQL warning")) {
            return excerpt(warning);
        }
    }
    return std::nullopt;
}

} // namespace

Result<PrometheusAddress> PrometheusAddress::parse(std::string_view text) {
    const QString given = QString::fromStdString(std::string(trimmed(text)));
    static const QRegularExpression service(
        QStringLiteral("^([a-z0-9-]+)/((?:https:)?[a-z0-9-]+:[a-z0-9-]+)((?:/[A-Za-z0-9_-]+)*)/?$"));
    if (const auto match = service.match(given); match.hasMatch()) {
        return PrometheusAddress{"", fmt::format("/api/v1/namespaces/{}/services/{}/proxy{}",
                                                 match.captured(1).toStdString(), match.captured(2).toStdString(),
                                                 match.captured(3).toStdString())};
    }
    const QUrl url(given, QUrl::StrictMode);
    if (contains(text, "@") || url.hasQuery() || url.hasFragment()) {
        return failure(Stage::Usage, "A Prometheus URL may hold no user, password or query.",
                       "Name its Service instead, or forward its port.");
    }
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != u"http" && url.scheme() != u"https")) {
        return failure(Stage::Usage, "The Prometheus address is neither a URL nor a Service.",
                       "Write http://HOST:PORT or NAMESPACE/SERVICE:PORT.");
    }
    return PrometheusAddress{given.toStdString()};
}

Result<Json> Prometheus::ask(const std::string& path) {
    const auto reply = m_address.url.empty() ? m_cluster.send({m_address.proxyPath + path})
                                             : m_http.send({.server = m_address.url}, {path}, m_cluster.stop());
    if (!reply) {
        return failure(reply.error().stage, reply.error().message, checkAddress);
    }
    Json body = jsonOrNull(reply->body);
    if (reply->isSuccess() && at(body, "status") == "success" && at(body, "data", "result").is_array()) {
        if (const auto omission = omissionIn(body)) {
            return failure(Stage::Server, fmt::format("Its answer is incomplete: {}.", *omission),
                           "Check the stores that it reads from.");
        }
        return std::move(body["data"]["result"]);
    }
    if (at(body, "status") == "error") {
        return failure(Stage::Server, fmt::format("The query was refused: {}.", excerpt(textOf(at(body, "error")))),
                       "Check Prometheus' limits and version.");
    }
    if (at(body, "kind") == "Status") {
        return tl::make_unexpected(refusal(*reply, "reach its Service"));
    }
    return failure(Stage::Server,
                   fmt::format("The answer, with status {}, is not that of a Prometheus.", reply->status),
                   checkAddress);
}

Result<Measurements> Prometheus::query(const std::string& expression, std::optional<Time> time) {
    const std::string moment = time ? fmt::format("&time={}", time->time_since_epoch().count()) : "";
    return ask("/api/v1/query?query=" + percentEncoded(expression) + moment).map([](const Json& result) {
        Measurements found;
        for (const Json& series : result) {
            const auto& point = itemsOf(at(series, "value"));
            if (const auto value = point.size() == 2 ? parseDecimal(textOf(point[1])) : std::nullopt) {
                found.push_back({textOf(at(series, "metric", "__name__")), labelsOf(at(series, "metric")), *value});
            }
        }
        return found;
    });
}

Result<std::vector<TimeSeries>> Prometheus::queryRange(const std::string& expression, Time from, Time to,
                                                       Seconds step) {
    return ask(fmt::format("/api/v1/query_range?query={}&start={}&end={}&step={}", percentEncoded(expression),
                           from.time_since_epoch().count(), to.time_since_epoch().count(), step.count()))
        .map([&](const Json& result) {
            std::vector<TimeSeries> all;
            for (const Json& series : result) {
                all.push_back({labelsOf(at(series, "metric")), valuesIn(at(series, "values"), from, to)});
            }
            return all;
        });
}

std::string promQuoted(std::string_view value) {
    return printJson(Json(value));
}

} // namespace headroom
