#pragma once

#include "core/hub_settings.h"
#include "diagnosis/cluster_model.h"
#include "ledger/period.h"
#include "metering/prometheus.h"

namespace headroom {

/// A cluster's nodes and pods over some hours, as kube-state-metrics, cAdvisor and DCGM told a Prometheus.
struct PastCluster {
    static constexpr Seconds step{300};

    /// One for each step. It is absent where the series had none.
    using Values = std::vector<std::optional<double>>;

    struct PastNode {
        Node node;
        std::string group;
        Values exists;
        Values tenants; ///< How many of its pods were neither a DaemonSet's nor static.
    };

    struct PastPod {
        Pod pod; ///< Its names, labels, holder, node and requests.
        std::vector<bool> exists;
        Strings profiles;
        std::string choices;
        bool wasKilled = false;
        std::int64_t memoryLimit = 0; ///< Of a server, in bytes. Zero for none.
        bool sharesName = false;      ///< With another pod in the range, or just before it.
    };

    /// Each by the pod's path.
    struct Use {
        std::map<std::string, Values> gpuLoad;
        std::map<std::string, Values> gpusBusy; ///< The share of its devices.
        std::map<std::string, Values> gpuMemory;
        std::map<std::string, Values> memory;
        std::map<std::string, Values> cores;
    };

    Interval range;
    std::vector<bool> isObserved; ///< For each step.
    std::map<std::string, PastNode> nodes;
    std::vector<PastPod> pods;
    Use use;

    Interval stepAt(std::size_t position) const {
        const Time start = range.start + step * static_cast<std::int64_t>(position);
        return {start, start + step};
    }
};

/// `range` is of whole steps, each of which is judged at its middle. The present cluster tells what the labels mean.
Result<PastCluster> readPastCluster(Prometheus& prometheus, Interval range, const ClusterModel& model,
                                    const HubsSettings& hubs);

} // namespace headroom
