#include "analysis/dask/dask_summary.h"

#include "core/hub_user.h"

#include <fmt/format.h>

namespace headroom {
namespace {

struct Lookups {
    std::map<const Pod*, const PendingPods*> pendingPods;
    const ClusterModel& model;
};

WorkerLoad loadOf(const std::vector<const ConnectedWorker*>& processes) {
    WorkerLoad load;
    for (const ConnectedWorker* each : processes) {
        load = {load.memory + each->memory, load.memoryLimit + each->memoryLimit, load.results + each->results,
                load.running + each->running};
    }
    return load;
}

State stateOf(const WorkerSummary& worker, bool seesScheduler) {
    const auto anyIs = [&](WorkerStatus status) {
        return std::ranges::find(worker.processes, status, &ConnectedWorker::status) != worker.processes.end();
    };
    const Pod* pod = worker.pod();
    if (pod && pod->deleting) {
        return {Severity::Progress, "Stopping"};
    }
    if (anyIs(WorkerStatus::Draining)) {
        return {Severity::Progress, "Draining", "It takes no new tasks"};
    }
    if (anyIs(WorkerStatus::Paused)) {
        return {Severity::Warning, "Paused", "Its memory is nearly full"};
    }
    if (worker.load) {
        return {Severity::Good, worker.load->running > 0 ? "Busy" : "Idle"};
    }
    if (worker.pending) {
        const Diagnosis& diagnosis = worker.pending->diagnosis;
        return {severityOf(diagnosis.outlook), "Pending", std::string(causeTitle(diagnosis.cause()))};
    }
    if (!pod) {
        return {Severity::Unknown, "No pod"};
    }
    const auto waiting =
        std::ranges::find_if(pod->statuses, [](const ContainerStatus& each) { return !each.waitingReason.empty(); });
    if (waiting != pod->statuses.end()) {
        return {Severity::Warning, "Restarting", waiting->waitingReason};
    }
    return seesScheduler ? State{Severity::Progress, "Not connected"} : State{Severity::Neutral, "Running"};
}

void addWorkers(DaskSummary& cluster, const Lookups& lookups) {
    static const ConnectedWorkers none;
    const auto& connected = cluster.reading->workers;
    const Roster roster(*cluster.layout, connected ? *connected : none);
    for (const WorkerUnit& unit : cluster.layout->units) {
        WorkerSummary worker{unit.name, &unit, roster.of(unit.name)};
        if (const auto pending = lookups.pendingPods.find(unit.pod()); pending != lookups.pendingPods.end()) {
            worker.pending = pending->second;
        }
        if (const GroupInfo* group = unit.pod() ? lookups.model.groupOf(unit.pod()->nodeName) : nullptr) {
            worker.nodeGroup = group->name;
            appendUnique(cluster.nodeGroups, group->name);
        }
        cluster.workers.push_back(std::move(worker));
    }
    for (const ConnectedWorker* stray : roster.strays) {
        cluster.workers.push_back({stray->name, nullptr, {stray}});
    }
    for (WorkerSummary& worker : cluster.workers) {
        worker.load = worker.processes.empty() ? std::nullopt : std::optional(loadOf(worker.processes));
        worker.state = stateOf(worker, connected.has_value());
    }
    std::ranges::stable_sort(cluster.workers, {}, [](const WorkerSummary& each) { return !each.load; });
}

void count(DaskSummary& cluster, const ClusterSnapshot& snapshot) {
    const DaskLayout& layout = *cluster.layout;
    const Source& sizes = snapshot.source(layout.gateway ? Kind::GatewayCluster : Kind::WorkerGroup);
    const Source& pods = snapshot.source(Kind::Pod);
    cluster.isLive = sizes.state != SourceState::Stale && pods.state == SourceState::Live;
    if (layout.gateway) {
        cluster.desired = layout.gateway->replicas;
    }
    for (const auto& group : layout.groups) {
        cluster.desired = cluster.desired.value_or(0) + group->replicas;
    }
    cluster.isFixed =
        layout.operated && !layout.autoscaler && snapshot.source(Kind::DaskAutoscaler).covers(layout.object().ns);
    if (layout.autoscaler) {
        cluster.min = layout.autoscaler->min;
        cluster.max = layout.autoscaler->max;
    }
    const auto podsIn = [&](Phase phase) {
        return static_cast<int>(std::ranges::count_if(layout.units, [&](const WorkerUnit& unit) {
            return unit.pod() && unit.pod()->phase == phase && !unit.pod()->deleting;
        }));
    };
    if (pods.covers(layout.object().ns) && pods.state != SourceState::Omitted) {
        cluster.pending = podsIn(Phase::Pending);
        cluster.running = podsIn(Phase::Running);
    }
    if (cluster.reading->workers) {
        // Replicas count pods, and a pod may run several worker processes.
        cluster.connected = 0;
        cluster.runningTasks = 0;
        for (const WorkerSummary& worker : cluster.workers) {
            *cluster.connected += worker.load ? 1 : 0;
            *cluster.runningTasks += worker.load.value_or(WorkerLoad()).running;
        }
    }
    if (const auto& tasks = cluster.reading->tasks) {
        cluster.waitingTasks =
            tasks->waiting + std::max<std::int64_t>(tasks->processing - cluster.runningTasks.value_or(0), 0);
    }
}

std::shared_ptr<const SchedulerReading> readingFor(const DaskLayout& layout, const SchedulerReadings& readings,
                                                   const ClusterSnapshot& snapshot) {
    const auto found = readings.find(layout.id());
    if (found != readings.end() && layout.hasRunningScheduler()) {
        return found->second;
    }
    std::string fault = snapshot.isDump ? "A dump does not hold what the scheduler knows." : "It has not answered yet.";
    if (const Source& pods = snapshot.source(Kind::Pod); !pods.covers(layout.object().ns)) {
        fault = capitalised(pods.gap()) + ".";
    } else if (!layout.hasRunningScheduler() && pods.state != SourceState::Omitted) {
        fault = layout.scheduler ? fmt::format("Pod {} is not running.", layout.scheduler->name) : "It has no pod.";
    }
    return std::make_shared<const SchedulerReading>(SchedulerReading{.fault = std::move(fault)});
}

} // namespace

std::string ownerOf(const DaskLayout& layout) {
    if (layout.gateway) {
        return layout.gateway->user;
    }
    const Object& cluster = layout.object();
    if (std::string user = hubUserOn(cluster); !user.empty()) {
        return user;
    }
    if (cluster.controller) {
        return cluster.controller->kind + " " + cluster.controller->name;
    }
    return layout.scheduler ? layout.scheduler->holder.detail : "";
}

std::vector<DaskSummary> summariseDask(const Analysis& analysis, const SchedulerReadings& readings) {
    std::vector<DaskSummary> clusters;
    Lookups lookups{{}, analysis.model};
    for (const PendingPods& pending : analysis.pendingPods) {
        if (pending.holders[0].type == Holder::Type::DaskCluster) {
            std::ranges::for_each(pending.pods, [&](const Pod* pod) { lookups.pendingPods[pod] = &pending; });
        }
    }
    for (const DaskLayout& layout : analysis.dask) {
        DaskSummary cluster{&layout, readingFor(layout, readings, analysis.snapshot())};
        cluster.owner = ownerOf(layout);
        addWorkers(cluster, lookups);
        count(cluster, analysis.snapshot());
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

const Alert* DaskSummary::alert(AlertCode code) const {
    const auto found = std::ranges::find_if(alerts, [&](const Alert& each) { return each.code == code; });
    return found == alerts.end() ? nullptr : &*found;
}

} // namespace headroom
