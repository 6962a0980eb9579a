#include "metering/meter.h"

#include "metering/dcgm.h"
#include "metering/metrics_api.h"
#include "metering/volumes.h"

namespace headroom {
namespace {

// After a longer pause, anything may have run in between.
constexpr std::chrono::minutes longestPause{3};
// Disks fill slowly, and each kubelet must be asked for its own.
constexpr std::chrono::minutes volumePause{10};

} // namespace

UsageMetrics Meter::read(const ClusterSnapshot& snapshot, const std::string& prometheus) {
    UsageMetrics reading;
    ClusterClient cluster(m_credentials, m_stop);
    readMetricsApi(cluster, snapshot, reading);
    if (!prometheus.empty()) {
        const auto gpus = PrometheusAddress::parse(prometheus).and_then([&](const PrometheusAddress& address) {
            Prometheus server(address, cluster);
            reading.volumes = queryVolumes(server, snapshot);
            return queryGpus(server, snapshot);
        });
        if (!gpus) {
            reading.faults.push_back("Prometheus cannot be read. " + gpus.error().message);
        } else if (!gpus->empty()) {
            reading.gpus = *gpus;
            reading.gpuSource = "Prometheus";
        }
    }
    if (reading.gpus.empty()) {
        readGpuExporters(m_credentials, m_stop, snapshot, reading);
    }
    const Time now = currentTime();
    if (reading.volumes.empty() && now - m_volumesTime > volumePause) {
        m_volumes = readKubeletVolumes(cluster, snapshot);
        m_volumesTime = now;
    }
    reading.volumes = reading.volumes.empty() ? m_volumes : reading.volumes;
    carryQuietTime(reading.gpus, m_last, now - std::exchange(m_lastTime, now));
    m_last = reading.gpus;
    return reading;
}

void carryQuietTime(std::vector<GpuSample>& samples, const std::vector<GpuSample>& earlier, Seconds elapsed) {
    if (elapsed > longestPause || elapsed < Seconds(0)) {
        return;
    }
    std::map<std::tuple<std::string, std::string, std::string>, Seconds> quiet;
    for (const GpuSample& sample : earlier) {
        if (sample.load < quietGpuLoad) {
            quiet[{sample.node, sample.device, sample.pod}] = sample.quietFor;
        }
    }
    for (GpuSample& sample : samples) {
        const auto found = quiet.find({sample.node, sample.device, sample.pod});
        if (found != quiet.end() && sample.load < quietGpuLoad) {
            sample.quietFor = std::max(sample.quietFor, found->second + elapsed);
        }
    }
}

} // namespace headroom
