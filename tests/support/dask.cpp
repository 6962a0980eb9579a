#include "support/dask.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

std::string labelsOf(std::string_view component) {
    return fmt::format(
        "labels: {{dask.org/cluster-name: demo, dask.org/component: {}, dask.org/workergroup-name: demo-default}}",
        component);
}

std::string operatorObject(std::string_view kind, std::string_view name, std::string_view spec) {
    return fmt::format(
        "{{apiVersion: kubernetes.dask.org/v1, kind: {}, spec: {}, metadata: {{name: {}, namespace: hub, "
        "creationTimestamp: '2026-03-02T09:00:00Z'}}}}",
        kind, spec, name);
}

} // namespace

DaskCluster::DaskCluster(std::optional<int> replicas) {
    objects.node("n", "g")
        .add(operatorObject("DaskCluster", "demo", "{}"))
        .running("demo-scheduler", "n", "{}",
                 fmt::format("{{metadata: {{namespace: hub, {}}}}}", labelsOf("scheduler")));
    if (replicas) {
        objects.add(operatorObject("DaskWorkerGroup", "demo-default",
                                   fmt::format("{{cluster: demo, worker: {{replicas: {}}}}}", *replicas)));
    }
}

DaskCluster& DaskCluster::worker(const std::string& name, const std::string& address, std::string_view podPatch) {
    Json pod = yaml(
        fmt::format("{{metadata: {{namespace: hub, {}, ownerReferences: [{{kind: ReplicaSet, name: {}-5d, controller: "
                    "true}}]}}, status: {{podIP: '{}'}}}}",
                    labelsOf("worker"), name, address));
    pod.merge_patch(yaml(podPatch));
    objects
        .add(fmt::format("{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {}, namespace: hub, {}}}}}", name,
                         labelsOf("worker")))
        .running(name + "-5d-x", "n", "{}", printJson(pod));
    return *this;
}

DaskCluster& DaskCluster::connected(const std::string& name, int results, std::string_view podPatch) {
    const std::int64_t bytes = 1000LL * results;
    reading.workers->push_back({"tcp://" + name, name, "", WorkerStatus::Running, bytes, 100'000, results, bytes});
    return worker(name, "", podPatch);
}

DaskCluster& DaskCluster::adaptive(int min, int max) {
    objects.add(
        operatorObject("DaskAutoscaler", "demo", fmt::format("{{cluster: demo, minimum: {}, maximum: {}}}", min, max)));
    return *this;
}

std::shared_ptr<const ClusterView> DaskCluster::view(Seconds later, DaskEventLog* log) const {
    const auto analysis = std::make_shared<const Analysis>(objects.snapshot(), GroupHints());
    const Time now = analysis->snapshot().now + later;
    return buildView({.analysis = analysis,
                      .now = now,
                      .schedulers = {{"hub/demo", std::make_shared<const SchedulerReading>(reading)}},
                      .recall = [&](const std::vector<DaskSummary>& clusters) {
                          return log ? log->observe(clusters, analysis->model, now) : DaskPast();
                      }});
}

} // namespace headroom::test
