#pragma once

#include "analysis/cluster_view.h"
#include "support/cluster.h"

#include <fmt/format.h>

namespace headroom::test {

/// So many seconds after 11:00, which is an hour before a Cluster's "now".
inline Time second(int count) {
    return parseTime("2026-03-02T11:00:00Z").value() + Seconds(count);
}

/// Each `@N` in the text becomes that second, in quotes.
inline std::string timed(std::string text) {
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at)) {
        std::size_t length = 0;
        const int count = std::stoi(text.substr(at + 1), &length);
        text.replace(at, length + 1, "'" + formatTime(second(count)) + "'");
    }
    return text;
}

/// The pod of this user's server, which was created at second 0. Its UID is `uid-USER`.
inline std::string server(const std::string& user, const std::string& patch) {
    Json pod = yaml(timed(fmt::format("{{apiVersion: v1, kind: Pod, metadata: {{name: jupyter-{0}, namespace: hub, "
                                      "uid: uid-{0}, creationTimestamp: @0, "
                                      "labels: {{component: singleuser-server}}, annotations: "
                                      "{{hub.jupyter.org/username: {0}}}}}, spec: {{containers: "
                                      "[{{name: notebook, image: lab, resources: {{requests: {{memory: 2Gi}}, limits: "
                                      "{{memory: 2Gi}}}}}}]}}, status: "
                                      "{{phase: Pending}}}}",
                                      user)));
    pod.merge_patch(yaml(timed(patch)));
    return printJson(pod);
}

/// The same on node a, where it has run since second 5.
inline std::string runningServer(const std::string& user, const std::string& patch = "{}") {
    Json pod =
        yaml(server(user, "{spec: {nodeName: a}, status: {phase: Running, conditions: [{type: PodScheduled, status: "
                          "'True', lastTransitionTime: @0}, {type: Ready, status: 'True', lastTransitionTime: @5}], "
                          "containerStatuses: [{name: notebook, state: {running: {startedAt: @5}}}]}}"));
    pod.merge_patch(yaml(timed(patch)));
    return printJson(pod);
}

inline Cluster& tell(Cluster& cluster, const std::string& user, int time, const std::string& reason,
                     const std::string& message = "", const std::string& field = "") {
    return cluster.event(
        "Pod", "jupyter-" + user, reason, message,
        timed(fmt::format(
            "{{involvedObject: {{uid: uid-{0}, fieldPath: '{2}'}}, firstTimestamp: @{1}, lastTimestamp: @{1}}}", user,
            time, field)));
}

inline std::shared_ptr<const ClusterView> viewOf(const Cluster& cluster, const HubsSettings& hubs = {},
                                                 std::shared_ptr<const UsageMetrics> use = nullptr) {
    const auto analysis = std::make_shared<const Analysis>(cluster.snapshot(), GroupHints());
    return buildView(
        {.analysis = analysis,
         .now = analysis->snapshot().now,
         .use = std::move(use),
         .starts = StartTracker("", StartTracker::Mode::Read).observe(analysis->model, analysis->pendingPods, hubs)});
}

/// A node, and a pod that shows that the dump has all pods.
inline Cluster hubCluster() {
    return Cluster().node("a", "user").running("other", "a", "{cpu: 100m}");
}

inline Start onlyStart(const Cluster& cluster, const HubsSettings& hubs = {}) {
    const StartList starts = viewOf(cluster, hubs)->starts->starts;
    return starts.size() == 1 ? *starts[0]
                              : throw std::runtime_error(fmt::format("There are {} starts.", starts.size()));
}

} // namespace headroom::test
