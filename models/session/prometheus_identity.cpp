#include "session/prometheus_identity.h"

#include <set>

namespace headroom {

Result<void> checkIdentity(Prometheus& prometheus, const ClusterSnapshot& snapshot) {
    return prometheus.query("count by (cluster, node) (kube_node_info)")
        .and_then([&](const Measurements& nodes) -> Result<void> {
            if (nodes.empty()) {
                return failure(Stage::NotFound, "It has no series of kube-state-metrics.", "Let it scrape them.");
            }
            std::set<std::string> clusters;
            std::int64_t strangers = 0;
            for (const Measurement& node : nodes) {
                clusters.insert(labelValue(node.labels, "cluster"));
                strangers += findRecord(snapshot.nodes, labelValue(node.labels, "node")) ? 0 : 1;
            }
            // Nodes that have just gone linger for a few minutes.
            if (clusters.size() > 1 || strangers * 4 > std::ssize(nodes)) {
                return failure(Stage::Refused, "It describes other nodes than this cluster's.",
                               "Name a Prometheus that watches this cluster alone.");
            }
            return {};
        });
}

} // namespace headroom
