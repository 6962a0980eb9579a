#include "metering/metrics_api.h"

#include "formats/json_splitter.h"
#include "kube/api_client.h"
#include "kube/field.h"

#include <fmt/format.h>

#include <deque>

namespace headroom {
namespace {

constexpr std::chrono::minutes oldestMetric{5};
// Kubernetes supports 150,000 pods.
constexpr std::size_t mostItems = 1'000'000;

std::optional<Resources> useOf(Field item) {
    Resources total;
    for (const Field& part : item["containers"] ? item["containers"].items() : std::vector{item}) {
        const Resources amounts = part["usage"].resources();
        for (const std::string_view name : {resource::cpu, resource::memory}) {
            if (!amounts.has(name) || amounts[name] < Quantity()) {
                return std::nullopt;
            }
            total.add(name, amounts[name]);
        }
    }
    return total.empty() ? std::nullopt : std::optional(total);
}

/// A large cluster's list is read as it arrives: whole, it would take more memory than the pods themselves.
class MetricsList {
public:
    void feed(std::string_view chunk) { m_splitter.feed(chunk); }

    Result<MeasuredUse> finish(Time now, const Records<Pod>& pods) {
        if (!m_splitter.finish() || !m_isWhole) {
            return failure(Stage::Server, "The answer of the metrics API cannot be read.", "Check metrics-server.");
        }
        MeasuredUse found;
        for (Item& item : m_items) {
            // A hub gives a user's next pod the same name, and the metrics API then still has the last one's use.
            const Pod* pod = findRecord(pods, after(item.path, "/"), before(item.path, "/"));
            if (now - item.time <= oldestMetric && !(pod && pod->created > item.time)) {
                found.insert_or_assign(found.end(), std::move(item.path), std::move(item.use));
            }
        }
        return found;
    }

private:
    struct Item {
        std::string path;
        Time time;
        Resources use;
    };

    bool takeList(std::string_view json) {
        const auto list = m_parser.parse(json);
        m_isWhole = list && list->isMap() && (*list)["items"].isList();
        return m_isWhole;
    }

    bool takeItem(std::string_view json) {
        const auto item = m_parser.parse(json);
        try {
            if (auto use = item ? useOf(*item) : std::nullopt; item && use) {
                const Field metadata = (*item)["metadata"];
                m_items.push_back({Object{metadata["name"].text(), metadata["namespace"].text()}.path(),
                                   (*item)["timestamp"].time().value_or(Time()), std::move(*use)});
            }
        } catch (const BadField&) {
            return true;
        }
        return item && m_items.size() <= mostItems;
    }

    FieldParser m_parser;
    std::deque<Item> m_items;
    bool m_isWhole = false;
    JsonSplitter m_splitter{[this](std::string_view json, std::size_t) { return takeList(json); },
                            [this](std::string_view json, std::size_t) { return takeItem(json); }};
};

Result<MeasuredUse> fetchList(ClusterClient& cluster, const std::string& scope, std::string_view plural,
                              const Records<Pod>& pods = {}) {
    MetricsList list;
    return cluster
        .send({fmt::format("/apis/metrics.k8s.io/v1beta1{}/{}", scope, plural)}, {},
              [&](std::string_view chunk) { list.feed(chunk); })
        .and_then([&](const Reply& reply) -> Result<MeasuredUse> {
            if (reply.status == 404) {
                return failure(Stage::NotFound, "The cluster has no metrics API.", "Install metrics-server.");
            }
            if (!reply.isSuccess()) {
                return tl::make_unexpected(refusal(reply, fmt::format("list {}.metrics.k8s.io", plural)));
            }
            return list.finish(cluster.now(), pods);
        });
}

} // namespace

void readMetricsApi(ClusterClient& cluster, const ClusterSnapshot& snapshot, UsageMetrics& into) {
    const std::string& ns = snapshot.source(Kind::Pod).onlyNamespace;
    auto nodes = fetchList(cluster, "", "nodes");
    auto pods = fetchList(cluster, ns.empty() ? "" : "/namespaces/" + percentEncoded(ns), "pods", snapshot.pods);
    if (!nodes && !pods) {
        into.faults.push_back("CPU and memory use is unknown. " + pods.error().message);
    } else if (!nodes || !pods) {
        into.faults.push_back(fmt::format("The CPU and memory use of {} is unknown. {}", nodes ? "pods" : "nodes",
                                          (nodes ? pods : nodes).error().message));
    }
    into.nodes = std::move(nodes).value_or(MeasuredUse());
    into.pods = std::move(pods).value_or(MeasuredUse());
}

} // namespace headroom
