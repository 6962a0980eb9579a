#pragma once

#include "core/usage_metrics.h"
#include "kube/cluster_client.h"

namespace headroom {

/// Measures a cluster's use from every source that it has, and remembers since when each GPU has been quiet.
/// Its readings block, so they are not for the window's thread or the login's.
class Meter {
public:
    explicit Meter(Credentials credentials, std::stop_token stop = {})
        : m_credentials(std::move(credentials)), m_stop(std::move(stop)) {}

    /// `prometheus` is an address, or empty for none.
    UsageMetrics read(const ClusterSnapshot& snapshot, const std::string& prometheus);

private:
    Credentials m_credentials;
    std::stop_token m_stop;
    std::vector<GpuSample> m_last;
    Time m_lastTime;
    std::vector<VolumeUse> m_volumes;
    Time m_volumesTime;
};

/// Extends the quiet time of each device that was quiet, under the same pod, in the reading of `elapsed` ago.
void carryQuietTime(std::vector<GpuSample>& samples, const std::vector<GpuSample>& earlier, Seconds elapsed);

} // namespace headroom
