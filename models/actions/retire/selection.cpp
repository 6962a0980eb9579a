#include "actions/retire/selection.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// Dask's default for distributed.worker.memory.pause.
constexpr double pauseShare = 0.8;

/// Without the size of its results, its whole process bounds them.
std::int64_t bytesOf(const ConnectedWorker& worker) {
    return worker.resultBytes.value_or(worker.results > 0 ? worker.memory : 0);
}

auto costOfRetiring(const WorkerUnit& unit, const Roster& roster) {
    std::int64_t bytes = 0;
    std::int64_t results = 0;
    std::int64_t running = 0;
    bool isInService = false;
    for (const ConnectedWorker* worker : roster.of(unit.name)) {
        bytes += bytesOf(*worker);
        results += worker->results;
        running += worker->running;
        isInService = isInService || worker->status != WorkerStatus::Draining;
    }
    return std::tuple(roster.isInDoubt(unit), unit.hasStarted(), isInService, bytes, results, running);
}

} // namespace

Result<Identity> readIdentity(SchedulerClient& scheduler, RetireRoute route) {
    return route == RetireRoute::Rpc ? scheduler.identityByRpc() : scheduler.identityByHttp();
}

void chooseWorkers(Strings& chosen, int count, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const Roster roster(layout, connected);
    std::vector<const WorkerUnit*> candidates;
    for (const WorkerUnit& unit : layout.units) {
        if (unit.deployment && unit.workerGroup == layout.defaultGroup() && !includes(chosen, unit.name)) {
            candidates.push_back(&unit);
        }
    }
    std::ranges::stable_sort(candidates, {}, [&](const WorkerUnit* unit) { return costOfRetiring(*unit, roster); });
    for (const WorkerUnit* unit : candidates) {
        if (std::ssize(chosen) < count) {
            chosen.push_back(unit->name);
        }
    }
}

void chooseSurplus(Strings& chosen, int max, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const auto staying = std::ranges::count_if(layout.units, [&](const WorkerUnit& unit) {
        return unit.deployment && unit.workerGroup == layout.defaultGroup() && !includes(chosen, unit.name);
    });
    chooseWorkers(chosen, static_cast<int>(std::ssize(chosen) + staying - max), layout, connected);
}

Appraisal appraise(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const Roster roster(layout, connected);
    std::set<const ConnectedWorker*> leaving;
    for (const std::string& name : chosen) {
        std::ranges::copy(roster.of(name), std::inserter(leaving, leaving.end()));
    }
    Appraisal appraisal{.room = 0};
    for (const ConnectedWorker& worker : connected) {
        if (leaving.contains(&worker)) {
            appraisal.results += worker.results;
            appraisal.bytes += bytesOf(worker);
            appraisal.running += worker.running;
        } else if (worker.status == WorkerStatus::Running || worker.status == WorkerStatus::Unknown) {
            ++appraisal.survivors;
            const auto ceiling = static_cast<std::int64_t>(pauseShare * static_cast<double>(worker.memoryLimit));
            appraisal.room = appraisal.room && worker.memoryLimit > 0
                                 ? std::optional(*appraisal.room + std::max<std::int64_t>(ceiling - worker.memory, 0))
                                 : std::nullopt;
        }
    }
    return appraisal;
}

Result<void> checkSafety(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected,
                         bool allowsSpill) {
    const Roster roster(layout, connected);
    for (const std::string& name : chosen) {
        if (const WorkerUnit* unit = layout.unit(name); unit && roster.isInDoubt(*unit)) {
            return refuse(fmt::format("Headroom cannot tell which of the scheduler's workers runs in {}.", name),
                          "Start workers with --name $(DASK_WORKER_NAME).");
        }
    }
    const Appraisal appraisal = appraise(chosen, layout, connected);
    if (appraisal.survivors == 0 && appraisal.results + appraisal.running > 0) {
        return refuse(
            appraisal.results > 0
                ? fmt::format("No running worker would be left to hold {}.", counted(appraisal.results, "result"))
                : "No running worker would be left to hold the results of the running tasks.",
            "Keep one worker, or release the results first.");
    }
    if (!appraisal.fits() && !allowsSpill) {
        return refuse(fmt::format("{} of results would move, and the other workers have room for {} before they pause.",
                                  bytesText(appraisal.bytes), bytesText(appraisal.room.value_or(0))),
                      "Retire fewer, or allow spilling to disk (--allow-spill) if their disks have room.");
    }
    return {};
}

std::string bytesText(std::int64_t bytes) {
    if (bytes < mebibyte) {
        return bytes < kibibyte ? counted(bytes, "byte") : fmt::format("{} KiB", bytes / kibibyte);
    }
    return resource::rounded(resource::memory, Quantity::fromUnits(bytes));
}

} // namespace headroom
