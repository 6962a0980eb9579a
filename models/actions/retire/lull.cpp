#include "actions/retire/lull.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds lullInterval{1};
constexpr auto workItem = "Work in flight";

bool arePinned(const std::vector<Strings>& restrictions, const ConnectedWorkers& all, const ConnectedWorkers& leaving) {
    return std::ranges::any_of(restrictions, [&](const Strings& places) {
        const auto mayRunIt = [&](const ConnectedWorker& worker) {
            return includes(places, worker.address) || includes(places, worker.host);
        };
        const auto going = std::ranges::count_if(leaving, mayRunIt);
        return going > 0 && going == std::ranges::count_if(all, mayRunIt);
    });
}

} // namespace

std::string WorkInFlight::describe() const {
    if (hasShuffle()) {
        return fmt::format("{}, with {} to go", shuffles->count > 1 ? counted(shuffles->count, "shuffle") : "a shuffle",
                           counted(shuffles->tasksToGo, "task"));
    }
    return hasPinnedTasks ? "tasks that no other worker may run"
                          : "the tasks of " + counted(busyWorkers, "busy worker");
}

Result<WorkInFlight> shufflesOverRpc(SchedulerClient& scheduler) {
    return scheduler.call("get_task_prefix_states").map([](const Json& reply) {
        return WorkInFlight{parseShuffles(reply)};
    });
}

Result<WorkInFlight> workOverHttp(SchedulerClient& scheduler, const ConnectedWorkers& all,
                                  const ConnectedWorkers& leaving, std::int64_t count) {
    return scheduler.countsByHttp().and_then([&](const TaskCounts& tasks) -> Result<WorkInFlight> {
        const std::int64_t unfinished = tasks.processing + tasks.waiting;
        std::int64_t busy = 0;
        // No page lists the shuffles, but one that is under way has a transfer or its barrier on some worker.
        for (const ConnectedWorker& worker : unfinished > 0 ? all : ConnectedWorkers()) {
            const auto page = scheduler.workerByHttp(worker.address);
            if (!page || page->hasShuffleKeys) {
                return page.map([&](const WorkerPage&) { return WorkInFlight{Shuffles{1, unfinished}}; });
            }
            const bool isLeaving = std::ranges::count(leaving, worker.address, &ConnectedWorker::address) > 0;
            busy += isLeaving && page->hasTasks ? 1 : 0;
        }
        return WorkInFlight{Shuffles(), false, std::max<std::int64_t>(busy - (std::ssize(leaving) - count), 0)};
    });
}

Result<WorkInFlight> workOn(SchedulerClient& scheduler, RetireRoute route, const ConnectedWorkers& all,
                            const ConnectedWorkers& leaving) {
    if (leaving.empty()) {
        return WorkInFlight();
    }
    if (route != RetireRoute::Rpc) {
        return workOverHttp(scheduler, all, leaving, std::ssize(leaving));
    }
    auto work = shufflesOverRpc(scheduler);
    if (!work || !work->isEmpty()) {
        return work;
    }
    return scheduler.taskRestrictions().map([&](const std::optional<std::vector<Strings>>& restrictions) {
        work->hasPinnedTasks = restrictions && arePinned(*restrictions, all, leaving);
        work->hidesPinnedTasks = !restrictions;
        return *work;
    });
}

void describeWait(Plan& plan, const WorkInFlight& work, const Consent& consent) {
    if (work.isEmpty()) {
        return;
    }
    if (plan.offer(consent, Consent::restart, "Do not wait, and let the work in flight start again")) {
        plan.note(Severity::Warning, fmt::format("This restarts {}.", work.describe()));
    } else {
        plan.note(
            Severity::Progress,
            fmt::format("This first waits for {}. If the deadline comes sooner, nothing is changed.", work.describe()));
    }
}

Result<void> awaitLull(Run& run, const std::function<Result<WorkInFlight>()>& look) {
    for (bool hasWaited = false;; hasWaited = true) {
        const auto work = look();
        if (!work || work->isEmpty()) {
            if (work && hasWaited) {
                run.report(workItem, Severity::Good, "Finished");
            }
            return work.map([](const WorkInFlight&) {});
        }
        run.report(workItem, Severity::Progress, "Waiting for " + work->describe());
        if (auto waited = run.pause(lullInterval); !waited) {
            run.report(workItem, Severity::Warning, "Not finished");
            run.say(fmt::format("It was still waiting for {}.", work->describe()));
            return waited;
        }
    }
}

} // namespace headroom
