#include "analysis/dask/departure.h"

#include "starts/stop_signs.h"

#include <fmt/format.h>

#include <numeric>

namespace headroom {
namespace {

// Dask's nanny ends a worker at 95% of its limit, and the last reading is a moment old.
constexpr double nearlyFull = 0.85;
constexpr std::chrono::minutes evidenceAge{3};

std::string evictionCause(const Departure& departure, const ClusterModel& model) {
    const Pod& pod = *departure.pod;
    Sighting sighting{model, &pod, model.eventsAbout("Pod", pod), findRecord(model.snapshot().nodes, pod.nodeName)};
    std::erase_if(sighting.events, [&](const Event* each) { return departure.time - each->last > evidenceAge; });
    const Stop taking = takingIn(sighting, pod.nodeName, departure.time);
    switch (taking.reason()) {
    case StopReason::ScaleDown: return fmt::format("was consolidated away with node {}", pod.nodeName);
    case StopReason::Spot: return fmt::format("was lost with spot node {}", pod.nodeName);
    case StopReason::NodeLost: return fmt::format("was lost with node {}", pod.nodeName);
    case StopReason::Preempted: return "was preempted by a pod of higher priority";
    case StopReason::Evicted:
        return taking.message.empty() ? "was evicted" : fmt::format("was evicted ({})", excerpt(taking.message, 120));
    default: return "";
    }
}

/// As a predicate: "ran out of memory". Empty where nothing tells.
std::string causeOf(const Departure& departure, const ClusterModel& model) {
    const Pod& pod = *departure.pod;
    const ClusterSnapshot& snapshot = model.snapshot();
    if (restartsOf(pod) > departure.restarts &&
        std::ranges::find(pod.statuses, "OOMKilled", &ContainerStatus::endReason) != pod.statuses.end()) {
        return "ran out of memory (OOMKilled)";
    }
    if (std::string eviction = evictionCause(departure, model); !eviction.empty()) {
        return eviction;
    }
    const Node* node = findRecord(snapshot.nodes, pod.nodeName);
    if (snapshot.source(Kind::Node).isComplete() && (!node || node->unmet("Ready"))) {
        return fmt::format("was lost with node {}", pod.nodeName);
    }
    const Pod* present = findRecord(snapshot.pods, pod.name, pod.ns);
    const WorkerLoad load = departure.load.value_or(WorkerLoad());
    if (present && !present->deleting && load.memoryLimit > 0 &&
        static_cast<double>(load.memory) > nearlyFull * static_cast<double>(load.memoryLimit)) {
        return "stopped with its memory nearly full";
    }
    return "";
}

} // namespace

int restartsOf(const Pod& pod) {
    return std::accumulate(pod.statuses.begin(), pod.statuses.end(), 0, [](int sum, const ContainerStatus& each) {
        // The count rises only once the container has been started again.
        return sum + each.restarts + (each.exitCode && !each.running ? 1 : 0);
    });
}

DaskEvent explain(const Departure& departure, const DaskSummary& cluster, const ClusterModel& model) {
    std::optional<std::int64_t> lost;
    bool wasRetired = departure.wasDraining;
    for (const Removal& removal : cluster.reading->removals) {
        if (includes(departure.addresses, removal.address)) {
            lost = removal.lostResults ? lost.value_or(0) + *removal.lostResults : lost;
            wasRetired = wasRetired || removal.wasRetired;
        }
    }
    DaskEvent event{cluster.layout->id(), departure.time, DaskEventKind::Retired, departure.worker};
    const std::string cause = causeOf(departure, model);
    // Being chosen for retirement does not keep a worker from crashing first.
    if ((wasRetired || (departure.wasChosen && cause.empty())) && lost.value_or(0) == 0) {
        event.text = departure.worker + " was retired";
        return event;
    }
    const Pod* present = findRecord(model.snapshot().pods, departure.pod->name, departure.pod->ns);
    const std::string plain = present && !present->deleting ? "left the scheduler" : "was deleted";
    const std::int64_t held = departure.load.value_or(WorkerLoad()).results;
    event.text = departure.worker + " " + (cause.empty() ? plain : cause);
    // Without the scheduler's word, a deleted worker may have been retired between two readings.
    event.count = lost.value_or(cause.empty() ? 0 : held);
    event.kind = event.count > 0 ? DaskEventKind::Lost : DaskEventKind::Left;
    if (lost > 0) {
        event.text += fmt::format(", and {} went with it", counted(*lost, "result"));
    } else if (!lost && held > 0) {
        event.text += fmt::format("; it held {} when last seen", counted(held, "result"));
    }
    return event;
}

} // namespace headroom
