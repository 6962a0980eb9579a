#include "metering/dcgm.h"

#include "core/parallel.h"
#include "kube/api_client.h"

#include <fmt/format.h>

#include <atomic>

namespace headroom {
namespace {

constexpr auto utilisation = "DCGM_FI_DEV_GPU_UTIL";
constexpr auto engineActivity = "DCGM_FI_PROF_GR_ENGINE_ACTIVE";
constexpr auto memoryUsed = "DCGM_FI_DEV_FB_USED";
constexpr auto memoryFree = "DCGM_FI_DEV_FB_FREE";
constexpr auto memoryReserved = "DCGM_FI_DEV_FB_RESERVED";

constexpr int exporterPort = 9400;
constexpr std::size_t exportersAtOnce = 6;
constexpr Seconds exporterPatience{5};
constexpr int mostFailures = 12;
constexpr std::chrono::minutes quietWindow{30};
// DCGM marks a missing value with a huge number.
constexpr double mostMebibytes = 1e8;

std::string deviceOf(const Labels& labels) {
    const std::string gpu = labelValue(labels, labels.contains("UUID") ? "UUID" : "gpu");
    const std::string slice = labelValue(labels, "GPU_I_ID");
    return slice.empty() ? gpu : gpu + "/" + slice;
}

/// Prometheus renames the exporter's labels where they clash with those of its target.
const Pod* podOf(const Labels& labels, const ClusterSnapshot& snapshot) {
    for (const auto& [name, ns] :
         {std::pair("exported_pod", "exported_namespace"), {"pod_name", "pod_namespace"}, {"pod", "namespace"}}) {
        if (const Pod* pod = findRecord(snapshot.pods, labelValue(labels, name), labelValue(labels, ns))) {
            return pod;
        }
    }
    return nullptr;
}

std::string nodeOf(const Labels& labels, const ClusterSnapshot& snapshot) {
    for (const char* key : {"Hostname", "hostname", "node", "kubernetes_node"}) {
        if (const Node* node = findRecord(snapshot.nodes, labelValue(labels, key))) {
            return node->name;
        }
    }
    const Pod* pod = podOf(labels, snapshot);
    return pod ? pod->nodeName : "";
}

bool isExporter(const Pod& pod) {
    return std::ranges::any_of(pod.containers,
                               [](const Container& each) { return contains(each.image, "dcgm-exporter"); });
}

struct DeviceValues {
    std::string pod;
    std::map<std::string, double, std::less<>> values;

    std::optional<double> within(std::string_view metric, double most) const {
        const auto found = values.find(metric);
        return found != values.end() && found->second >= 0 && found->second <= most ? std::optional(found->second)
                                                                                    : std::nullopt;
    }
};

std::optional<GpuSample> sampleOf(const std::string& node, const std::string& name, const DeviceValues& device) {
    const auto percent = device.within(utilisation, 100);
    // A slice has no utilisation of its own.
    const auto load = percent && !contains(name, "/") ? *percent / 100 : device.within(engineActivity, 1);
    if (!load) {
        return std::nullopt;
    }
    GpuSample sample{node, name, device.pod, *load};
    const auto used = device.within(memoryUsed, mostMebibytes);
    if (const auto free = device.within(memoryFree, mostMebibytes); used && free) {
        sample.memoryUsed = Quantity::fromMebibytes(std::llround(*used));
        sample.memoryTotal = Quantity::fromMebibytes(
            std::llround(*used + *free + device.within(memoryReserved, mostMebibytes).value_or(0)));
    }
    return sample;
}

Result<std::vector<GpuSample>> askExporter(ClusterClient& cluster, const Pod& pod, const ClusterSnapshot& snapshot) {
    const std::string path = fmt::format("/api/v1/namespaces/{}/pods/{}:{}/proxy/metrics", percentEncoded(pod.ns),
                                         percentEncoded(pod.name), exporterPort);
    return cluster.send({path, "text/plain, */*", exporterPatience})
        .and_then([&](const Reply& reply) -> Result<std::vector<GpuSample>> {
            if (!reply.isSuccess()) {
                return tl::make_unexpected(refusal(reply, "get pods/proxy of " + pod.path()));
            }
            auto samples = gpuSamplesOf(parseExposition(reply.body), snapshot, pod.nodeName);
            if (samples.empty()) {
                return failure(Stage::Server, fmt::format("Pod {} reports no {}.", pod.path(), utilisation),
                               "Check the exporter's list of counters.");
            }
            return samples;
        });
}

} // namespace

std::vector<GpuSample> gpuSamplesOf(const Measurements& measurements, const ClusterSnapshot& snapshot,
                                    const std::string& node) {
    std::map<std::pair<std::string, std::string>, DeviceValues> devices;
    for (const Measurement& each : measurements) {
        const std::string host = node.empty() ? nodeOf(each.labels, snapshot) : node;
        if (host.empty() || !each.metric.starts_with("DCGM_")) {
            continue;
        }
        DeviceValues& device = devices[{host, deviceOf(each.labels)}];
        // A device that is reported twice is taken at its busiest.
        double& value = device.values.try_emplace(each.metric, each.value).first->second;
        value = std::max(value, each.value);
        if (const Pod* pod = podOf(each.labels, snapshot); pod && pod->nodeName == host && !isExporter(*pod)) {
            device.pod = pod->path();
        }
    }
    std::vector<GpuSample> samples;
    for (const auto& [key, device] : devices) {
        if (auto sample = sampleOf(key.first, key.second, device)) {
            samples.push_back(std::move(*sample));
        }
    }
    return samples;
}

void readGpuExporters(const Credentials& credentials, const std::stop_token& stop, const ClusterSnapshot& snapshot,
                      UsageMetrics& into) {
    std::map<std::string, const Pod*> byNode;
    for (const auto& pod : snapshot.pods) {
        if (!stop.stop_requested() && pod->phase == Phase::Running && !pod->deleting && isExporter(*pod)) {
            byNode[pod->nodeName] = pod.get();
        }
    }
    std::vector<const Pod*> exporters;
    std::ranges::copy(std::views::values(byNode), std::back_inserter(exporters));
    std::vector<std::optional<Result<std::vector<GpuSample>>>> answers(exporters.size());
    std::atomic<int> failuresInRow = 0;
    shareOut(exporters.size(), exportersAtOnce, [&](Turns& turns) {
        ClusterClient cluster(credentials, stop);
        // Where a firewall blocks the proxy, waiting for every exporter would take minutes.
        for (auto turn = turns.take(); turn && failuresInRow < mostFailures; turn = turns.take()) {
            const bool isAnswered =
                answers[*turn].emplace(askExporter(cluster, *exporters[*turn], snapshot)).has_value();
            failuresInRow = isAnswered ? 0 : failuresInRow + 1;
        }
    });

    std::int64_t silent = 0;
    std::string reason;
    for (const auto& answer : answers) {
        if (answer && *answer) {
            std::ranges::copy(**answer, std::back_inserter(into.gpus));
        } else {
            ++silent;
            reason = answer && reason.empty() ? answer->error().message : reason;
        }
    }
    into.gpuSource = into.gpus.empty() ? "" : "the DCGM exporter";
    if (silent > 0) {
        into.faults.push_back(fmt::format("{} of {} could not be read. {}", silent,
                                          counted(std::ssize(exporters), "DCGM exporter"), reason));
    }
}

Result<std::vector<GpuSample>> queryGpus(Prometheus& prometheus, const ClusterSnapshot& snapshot) {
    const auto now = prometheus.query(fmt::format(
        R"({{__name__=~"{}"}})", join({utilisation, engineActivity, memoryUsed, memoryFree, memoryReserved}, "|")));
    if (!now) {
        return tl::make_unexpected(now.error());
    }
    std::vector<GpuSample> samples = gpuSamplesOf(*now, snapshot);
    for (const auto& [metric, full] : {std::pair(utilisation, 100), {engineActivity, 1}}) {
        // A device is quiet only if no five minutes of the window lack a value. A new holder starts a new series.
        const auto quiet = prometheus.query(
            fmt::format("max_over_time({0}[{1}m]) < {2} and count_over_time({0}[{1}m:1m]) >= {1} and {0}", metric,
                        quietWindow.count(), quietGpuLoad * full));
        for (const Measurement& each : quiet.value_or(Measurements())) {
            const auto key = std::pair(nodeOf(each.labels, snapshot), deviceOf(each.labels));
            const auto sample =
                std::ranges::find(samples, key, [](const GpuSample& one) { return std::pair(one.node, one.device); });
            if (sample != samples.end() && sample->load < quietGpuLoad && contains(key.second, "/") == (full == 1)) {
                sample->quietFor = quietWindow;
            }
        }
    }
    return samples;
}

} // namespace headroom
