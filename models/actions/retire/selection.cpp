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

std::vector<const WorkerUnit*> cheapestFirst(const Strings& chosen, const DaskLayout& layout, const Roster& roster) {
    std::vector<const WorkerUnit*> candidates;
    for (const WorkerUnit& unit : layout.units) {
        if (unit.deployment && unit.workerGroup == layout.defaultGroup() && !includes(chosen, unit.name)) {
            candidates.push_back(&unit);
        }
    }
    std::ranges::stable_sort(candidates, {}, [&](const WorkerUnit* unit) { return costOfRetiring(*unit, roster); });
    return candidates;
}

std::set<const ConnectedWorker*> processesOf(const Strings& chosen, const Roster& roster) {
    std::set<const ConnectedWorker*> processes;
    for (const std::string& name : chosen) {
        std::ranges::copy(roster.of(name), std::inserter(processes, processes.end()));
    }
    return processes;
}

/// Whether `other` can run every task that `worker` can.
bool standsInFor(const ConnectedWorker& other, const ConnectedWorker& worker) {
    const WorkerResources offered = other.resources.value_or(WorkerResources());
    return std::ranges::all_of(worker.resources.value_or(WorkerResources()), [&](const auto& each) {
        return each.second <= 0 || (offered.contains(each.first) && offered.at(each.first) >= each.second);
    });
}

bool isIrreplaceable(const std::string& unit, const std::set<const ConnectedWorker*>& leaving, const Roster& roster,
                     const ConnectedWorkers& connected) {
    const auto own = roster.of(unit);
    return std::ranges::any_of(own, [&](const ConnectedWorker* worker) {
        return !standsInFor({}, *worker) && std::ranges::none_of(connected, [&](const ConnectedWorker& other) {
            return !leaving.contains(&other) && !includes(own, &other) && other.status != WorkerStatus::Draining &&
                   standsInFor(other, *worker);
        });
    });
}

} // namespace

Result<Identity> readIdentity(SchedulerClient& scheduler, RetireRoute route) {
    return route == RetireRoute::Rpc ? scheduler.identityByRpc() : scheduler.identityByHttp();
}

Result<Identity> withResources(SchedulerClient& scheduler, Identity identity) {
    for (ConnectedWorker& worker : identity.workers) {
        if (!worker.resources) {
            const auto page = scheduler.workerByHttp(worker.address);
            if (!page) {
                return tl::make_unexpected(page.error());
            }
            worker.resources = page->resources;
        }
    }
    return identity;
}

ConnectedWorkers workersIn(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected) {
    ConnectedWorkers workers;
    std::ranges::transform(processesOf(chosen, Roster(layout, connected)), std::back_inserter(workers),
                           [](const ConnectedWorker* each) { return *each; });
    return workers;
}

Strings irreplaceable(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const Roster roster(layout, connected);
    const auto leaving = processesOf(chosen, roster);
    Strings names;
    std::ranges::copy_if(chosen, std::back_inserter(names),
                         [&](const std::string& name) { return isIrreplaceable(name, leaving, roster, connected); });
    return names;
}

ConnectedWorkers scarce(const ConnectedWorkers& workers, std::int64_t count) {
    ConnectedWorkers found;
    std::ranges::copy_if(workers, std::back_inserter(found), [&](const ConnectedWorker& worker) {
        return !standsInFor({}, worker) &&
               std::ranges::count_if(workers, [&](const auto& other) { return standsInFor(other, worker); }) <= count;
    });
    return found;
}

std::string resourcesText(const ConnectedWorkers& workers) {
    Strings amounts;
    for (const ConnectedWorker& worker : workers) {
        for (const auto& [name, amount] : worker.resources.value_or(WorkerResources())) {
            appendUnique(amounts, fmt::format("{}={:g}", excerpt(name), amount));
        }
    }
    return listed(amounts);
}

void chooseWorkers(Strings& chosen, int count, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const Roster roster(layout, connected);
    auto leaving = processesOf(chosen, roster);
    for (const WorkerUnit* unit : cheapestFirst(chosen, layout, roster)) {
        if (std::ssize(chosen) < count && !isIrreplaceable(unit->name, leaving, roster, connected)) {
            chosen.push_back(unit->name);
            leaving.merge(processesOf({unit->name}, roster));
        }
    }
}

int stayingIn(const DaskLayout& layout, const Strings& chosen) {
    return static_cast<int>(std::ranges::count_if(layout.units, [&](const WorkerUnit& unit) {
        return unit.deployment && unit.workerGroup == layout.defaultGroup() && !includes(chosen, unit.name);
    }));
}

void chooseSurplus(Strings& chosen, int max, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const auto count = std::ssize(chosen) + stayingIn(layout, chosen) - max;
    chooseWorkers(chosen, static_cast<int>(count), layout, connected);
    for (const WorkerUnit* unit : cheapestFirst(chosen, layout, Roster(layout, connected))) {
        if (std::ssize(chosen) < count) {
            chosen.push_back(unit->name);
        }
    }
}

Appraisal appraise(const Strings& chosen, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const auto leaving = processesOf(chosen, Roster(layout, connected));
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
