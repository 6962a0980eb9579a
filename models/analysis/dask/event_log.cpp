#include "analysis/dask/event_log.h"

#include "analysis/cluster_view.h"
#include "analysis/dask/dask_alerts.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// Events, container states and the scheduler's own record all follow the departure itself.
constexpr Seconds evidenceTime{5};
constexpr Seconds readInterval{10};

Departure hitOf(const WorkerSummary& worker, const DaskLayout& layout) {
    Departure seen{worker.name, {}, worker.unit->pods[0], {}, worker.load, restartsOf(*worker.pod())};
    for (const ConnectedWorker* process : worker.processes) {
        seen.addresses.push_back(process->address);
        seen.wasDraining = seen.wasDraining || (process->status == WorkerStatus::Draining && process->results == 0);
    }
    seen.wasChosen = layout.unfinished && includes(layout.unfinished->workers, worker.name);
    return seen;
}

} // namespace

DaskPast DaskEventLog::observe(const std::vector<DaskSummary>& clusters, const ClusterModel& model, Time now) {
    // What changed while nobody looked has no known time.
    if (now - std::exchange(m_lastLook, now) > longestSilence) {
        m_clusters.clear();
    }
    DaskPast past;
    std::map<std::string, Memory> next;
    for (const DaskSummary& cluster : clusters) {
        if (!cluster.isLive) {
            continue;
        }
        const std::string key = cluster.layout->id() + cluster.layout->object().uid;
        Memory& memory = next[key] = std::move(m_clusters[key]);
        noteSize(memory, cluster, now);
        noteWorkers(memory, cluster, now);
        noteIdleness(memory, cluster, now);
        settle(memory, cluster, model, now);
        if (memory.idleSince) {
            past.idleSince[cluster.layout->id()] = *memory.idleSince;
        }
    }
    m_clusters = std::move(next);
    if (!clusters.empty()) {
        exchangeWithStore(now);
    }
    past.events = m_recent;
    return past;
}

bool DaskEventLog::isWaiting() const {
    return std::ranges::any_of(m_clusters, [](const auto& each) { return !each.second.gone.empty(); });
}

void DaskEventLog::noteSize(Memory& memory, const DaskSummary& cluster, Time now) {
    const auto old = std::exchange(memory.desired, cluster.desired);
    if (old && cluster.desired && old != cluster.desired) {
        m_unwritten.push_back({cluster.layout->id(), now, DaskEventKind::Scaled, "", *cluster.desired - *old,
                               fmt::format("Scaled from {} to {}", *old, counted(*cluster.desired, "worker"))});
        m_recent.push_back(m_unwritten.back());
    }
}

void DaskEventLog::noteWorkers(Memory& memory, const DaskSummary& cluster, Time now) {
    std::map<std::string, Departure> present;
    for (const WorkerSummary& worker : cluster.workers) {
        const Pod* pod = worker.pod();
        if (pod && pod->phase == Phase::Running && !pod->deleting) {
            present.emplace(pod->name, hitOf(worker, *cluster.layout));
        }
    }
    for (auto& [name, before] : memory.present) {
        const auto after = present.find(name);
        const auto isStillConnected = [&](const std::string& address) {
            return includes(after->second.addresses, address);
        };
        const bool isSamePod = after != present.end() && after->second.restarts == before.restarts;
        if (isSamePod && !cluster.reading->workers) {
            after->second = before;
        }
        const bool isWaiting = std::ranges::find(memory.gone, before.worker, &Departure::worker) != memory.gone.end();
        const bool wasConnected = before.load || !cluster.reading->workers;
        if (!(isSamePod && std::ranges::all_of(before.addresses, isStillConnected)) && !isWaiting && wasConnected) {
            before.time = now;
            memory.gone.push_back(std::move(before));
        }
    }
    memory.present = std::move(present);
}

void DaskEventLog::noteIdleness(Memory& memory, const DaskSummary& cluster, Time now) {
    const auto& tasks = cluster.reading->tasks;
    // Short tasks can pass between two readings, but they change the counts.
    const bool isQuiet = std::exchange(memory.tasks, tasks) == tasks && cluster.runningTasks == 0 &&
                         cluster.waitingTasks.value_or(0) == 0;
    memory.idleSince = isQuiet ? std::optional(memory.idleSince.value_or(now)) : std::nullopt;
}

void DaskEventLog::settle(Memory& memory, const DaskSummary& cluster, const ClusterModel& model, Time now) {
    for (Departure& departure : memory.gone) {
        if (auto latest = shareRecord(model.snapshot().pods, departure.pod->name, departure.pod->ns)) {
            departure.pod = std::move(latest);
        }
    }
    std::erase_if(memory.gone, [&](const Departure& departure) {
        if (now - departure.time < evidenceTime) {
            return false;
        }
        m_unwritten.push_back(explain(departure, cluster, model));
        m_recent.push_back(m_unwritten.back());
        return true;
    });
}

// Where the store fails, the events stay in memory. The recorder reports the trouble.
void DaskEventLog::exchangeWithStore(Time now) {
    if (!m_unwritten.empty() && m_store.add(m_unwritten)) {
        m_unwritten.clear();
        m_lastRead = {};
    }
    if (m_unwritten.empty() && now - m_lastRead >= readInterval) {
        m_lastRead = now;
        m_recent = m_store.read("", now - alertMemory).value_or(m_recent);
    }
    std::erase_if(m_recent, [&](const DaskEvent& event) { return now - event.time > alertMemory; });
}

} // namespace headroom
