#pragma once

#include "core/usage_metrics.h"
#include "metering/prometheus.h"

namespace headroom {

/// One sample for each device that has a load. `node` is that of the exporter; where it is empty, the series' labels
/// must lead to a node of the snapshot.
std::vector<GpuSample> gpuSamplesOf(const Measurements& measurements, const ClusterSnapshot& snapshot,
                                    const std::string& node = "");

/// Adds what each DCGM exporter says through the API server's proxy, or why it does not.
void readGpuExporters(const Credentials& credentials, const std::stop_token& stop, const ClusterSnapshot& snapshot,
                      UsageMetrics& into);
/// The same series as a Prometheus has them, which also knows how long each device has been quiet.
Result<std::vector<GpuSample>> queryGpus(Prometheus& prometheus, const ClusterSnapshot& snapshot);

} // namespace headroom
