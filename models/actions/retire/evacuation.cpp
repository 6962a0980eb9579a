#include "actions/retire/evacuation.h"

#include "actions/dask_cluster.h"
#include "actions/writes.h"

#include "actions/grace.h"
#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::milliseconds lookInterval{250};
constexpr Seconds longestExit{10};
// The first report after a drain may be from before it, and a task's result reaches the scheduler by another way.
constexpr int quietBeatsNeeded = 2;

Strings addressesOf(const std::vector<const ConnectedWorker*>& workers) {
    Strings addresses;
    std::ranges::transform(workers, std::back_inserter(addresses), &ConnectedWorker::address);
    return addresses;
}

tl::unexpected<Error> unclear(std::string_view operation) {
    return failure(Stage::Scheduler, fmt::format("Its answer to {} cannot be understood.", operation), "See its log.");
}

} // namespace

Evacuation::Evacuation(Run& run, Hold& hold, DaskLayout layout, const RetireStep& step, Strings workers)
    : m_run(run),
      m_hold(hold),
      m_layout(std::move(layout)),
      m_route(m_layout.hasRunningScheduler() ? step.route : RetireRoute::None),
      m_waits(!step.consent.waives(Consent::restart)),
      m_waiting(std::move(workers)) {
    if (m_route != RetireRoute::None) {
        m_scheduler.emplace(run.cluster, m_layout, run.cancel);
    }
}

Result<Identity> Evacuation::look() {
    if (!m_scheduler) {
        return Identity();
    }
    return readIdentity(*m_scheduler, m_route).and_then([this](const Identity& identity) -> Result<Identity> {
        m_schedulerId = m_schedulerId.empty() ? identity.id : m_schedulerId;
        if (!identity.id.empty() && identity.id != m_schedulerId) {
            return failure(Stage::Scheduler, "It was restarted during the retirement.", "Look at the cluster again.");
        }
        return identity;
    });
}

Result<WorkInFlight> Evacuation::workInFlight(const Identity& identity) {
    const ConnectedWorkers leaving = workersIn(m_waiting, m_layout, identity.workers);
    if (leaving.empty()) {
        return WorkInFlight();
    }
    // Where nothing is waited for, a scheduler that cannot list its pinned tasks is no obstacle.
    return !m_waits && m_route == RetireRoute::Rpc ? shufflesOverRpc(*m_scheduler)
                                                   : workOn(*m_scheduler, m_route, identity.workers, leaving);
}

bool Evacuation::mustWaitFor(const WorkInFlight& work) {
    m_hasCheckedShuffles = work.shuffles.has_value();
    m_mayHavePinnedTasks = m_mayHavePinnedTasks || work.hidesPinnedTasks;
    m_mayHaveRestarted = m_mayHaveRestarted || (!m_waits && work.hasShuffle());
    return m_waits && !work.isEmpty();
}

Result<void> Evacuation::awaitTurn() {
    m_isHeldUp = false;
    return awaitLull(m_run, [this] {
        return m_hold.keep().and_then([this] { return look(); }).and_then([this](const Identity& identity) {
            return workInFlight(identity).and_then([&](const WorkInFlight& work) -> Result<WorkInFlight> {
                Strings drained;
                for (const ConnectedWorker& worker : workersIn(m_waiting, m_layout, identity.workers)) {
                    if (worker.status == WorkerStatus::Draining && m_route == RetireRoute::Rpc) {
                        drained.push_back(worker.address);
                    }
                }
                // A shuffle gives a share to every worker, and would wait for ever on one that takes no tasks.
                if (mustWaitFor(work) && !drained.empty() && !resume(*m_scheduler, drained)) {
                    return m_run.cancel.stop_requested()
                               ? cancelled()
                               : failure(Stage::Scheduler,
                                         "It did not put the drained workers back in service for " + work.describe() +
                                             ".",
                                         "That work waits for them. Finish the retirement with --allow-restart to free "
                                         "it.");
                }
                return mustWaitFor(work) ? work : WorkInFlight();
            });
        });
    });
}

bool Evacuation::resume(SchedulerClient& scheduler, const Strings& addresses) {
    const auto isDrained = [&](const ConnectedWorker& worker) {
        return worker.status == WorkerStatus::Draining && includes(addresses, worker.address);
    };
    const auto deadline = m_run.clock.now() + longestExit;
    auto identity = scheduler.resume(addresses).and_then([&] { return scheduler.identityByRpc(); });
    while (identity && std::ranges::any_of(identity->workers, isDrained)) {
        if (m_run.clock.now() > deadline) {
            return false;
        }
        m_run.clock.sleep(lookInterval, {});
        identity = scheduler.identityByRpc();
    }
    for (const std::string& address : identity ? addresses : Strings()) {
        m_watches.erase(address);
        if (const auto drained = m_drained.extract(address)) {
            m_run.report(drained.mapped(), Severity::Neutral, "Back in service");
        }
    }
    return identity.has_value();
}

bool Evacuation::resumeLeftOvers() {
    const Strings names = leftDraining();
    Strings addresses;
    for (const auto& [address, name] : m_drained) {
        if (includes(names, name)) {
            addresses.push_back(address);
        }
    }
    const Grace grace(m_run.cancel);
    SchedulerClient scheduler(m_run.cluster, m_layout, grace.over());
    return resume(scheduler, addresses);
}

Result<void> Evacuation::carryOut() {
    Result<void> done = awaitTurn().and_then([this] { return removeUnstarted(); });
    while (done && !m_waiting.empty()) {
        done = m_run.pause().and_then([this] {
            return m_route == RetireRoute::Rpc ? drainOverRpc() : retireOverHttp(std::string(m_waiting[0]));
        });
    }
    for (const std::string& name : m_waiting) {
        m_run.report(name, Severity::Warning,
                     includes(leftDraining(), name) ? "Not deleted; it may take no new tasks" : "Left as it was");
    }
    if (done && !m_refused.empty()) {
        return refuse(fmt::format("The scheduler would not retire {}, so {} not deleted.", listed(m_refused),
                                  m_refused.size() == 1 ? "it was" : "they were"),
                      "It refuses where no running worker can take the results, or where a worker holds an actor.");
    }
    return done;
}

Result<void> Evacuation::removeUnstarted() {
    Result<void> done;
    for (const std::string& name : Strings(m_waiting)) {
        if (done && (!m_scheduler || !m_layout.unit(name)->hasStarted())) {
            done = m_run.pause().and_then([this] { return m_hold.keep(); }).and_then([&] {
                return removeIfUnconnected(name);
            });
        }
    }
    return done;
}

// It looks again just before the delete: the worker may have started meanwhile.
Result<void> Evacuation::removeIfUnconnected(const std::string& name) {
    return readLayout(m_run.cluster, refTo(m_layout)).and_then([&](const DaskLayout& layout) {
        return look().and_then([&](const Identity& identity) -> Result<void> {
            const WorkerUnit* unit = layout.unit(name);
            const Roster roster(layout, identity.workers);
            if (unit && (m_scheduler ? roster.isInDoubt(*unit) : unit->hasStarted())) {
                return refuse(fmt::format("{} has started, and Headroom cannot see what it holds.", name),
                              "Look at the new plan, and try again.");
            }
            if (!roster.of(name).empty()) {
                // Its pod's address may be what ties it to its worker.
                *std::ranges::find(m_layout.units, name, &WorkerUnit::name) = {
                    name, unit->workerGroup, m_layout.unit(name)->deployment, unit->pods};
                return {};
            }
            if (!unit || !unit->hasStarted()) {
                return remove(name, "Removed; it had not started");
            }
            return listsEveryWorker(identity).and_then([&](bool isWhole) {
                if (isWhole) {
                    return remove(name, "Removed; it was not connected");
                }
                m_run.report(name, Severity::Warning, "Waiting for the scheduler's two lists of workers to agree");
                return m_run.pause(lookInterval);
            });
        });
    });
}

// A worker that one wrong answer leaves out must not pass for one that holds nothing.
Result<bool> Evacuation::listsEveryWorker(const Identity& identity) {
    return (m_route == RetireRoute::Rpc ? m_scheduler->addressesByRpc() : m_scheduler->addressesByHttp())
        .map([&](const Strings& addresses) {
            return std::ranges::all_of(addresses, [&](const std::string& address) {
                return std::ranges::find(identity.workers, address, &ConnectedWorker::address) !=
                       identity.workers.end();
            });
        });
}

Result<void> Evacuation::drainOverRpc() {
    const auto identity = m_hold.keep().and_then([this] { return collectDrain(); }).and_then([this] { return look(); });
    Result<void> done = identity.and_then([this](const Identity&) { return shufflesOverRpc(*m_scheduler); })
                            .map([this](const WorkInFlight& work) { m_isHeldUp = mustWaitFor(work) || m_isHeldUp; });
    // The drain that is under way must end first, or its reply would pass for that of the next.
    if (done && m_isHeldUp && !workersIn(m_waiting, m_layout, identity->workers).empty()) {
        return m_asked.empty() ? awaitTurn() : m_run.pause(lookInterval);
    }
    Strings toDrain;
    for (const std::string& name : Strings(m_waiting)) {
        done = done.and_then([&] { return advance(name, *identity, toDrain); });
    }
    if (done && m_asked.empty() && !toDrain.empty()) {
        // All at once, so that no result moves to a worker that is leaving too.
        done = m_scheduler->connect().and_then([&](Rpc rpc) {
            const Roster roster(m_layout, identity->workers);
            for (const std::string& name : m_waiting) {
                std::ranges::for_each(roster.of(name), [&](const auto* each) { m_drained[each->address] = name; });
            }
            m_asked = toDrain;
            return m_drain.emplace(std::move(rpc))
                .send("retire_workers", {{"workers", toDrain}, {"close_workers", false}, {"remove", false}});
        });
    }
    return m_waiting.empty() ? done : done.and_then([this] { return m_run.pause(lookInterval); });
}

Result<void> Evacuation::collectDrain() {
    if (m_asked.empty()) {
        return {};
    }
    return m_drain->receive({}).and_then([this](const std::optional<Json>& reply) -> Result<void> {
        if (reply && !reply->is_object()) {
            return unclear("retire_workers");
        }
        // A refusal is an address that the reply leaves out.
        for (const std::string& address : reply ? std::exchange(m_asked, {}) : Strings()) {
            if (!reply->contains(address)) {
                giveUpOn(m_drained.at(address));
            }
        }
        return {};
    });
}

Result<void> Evacuation::advance(const std::string& name, const Identity& identity, Strings& toDrain) {
    const auto workers = Roster(m_layout, identity.workers).of(name);
    if (workers.empty()) {
        return removeIfUnconnected(name);
    }
    std::int64_t running = 0;
    std::int64_t reportedResults = 0;
    bool isDrained = true;
    bool isQuiet = true;
    for (const ConnectedWorker* worker : workers) {
        running += worker->running;
        reportedResults += worker->results;
        isDrained = isDrained && worker->status == WorkerStatus::Draining;
        isQuiet = hasFinishedTasks(*worker) && isQuiet;
    }
    const Strings addresses = addressesOf(workers);
    const bool isMoving = std::ranges::find_first_of(addresses, m_asked) != addresses.end();
    for (const std::string& address : isDrained && !isMoving ? addresses : Strings()) {
        m_drained[address] = name;
        m_watches[address].wasDrained = true;
    }
    if (isMoving || !isDrained) {
        toDrain.insert(toDrain.end(), addresses.begin(), addresses.end());
        m_run.report(name, Severity::Progress, "Moving its results");
        return {};
    }
    if (!isQuiet) {
        m_run.report(name, Severity::Progress,
                     running > 0 ? "Waiting for " + counted(running, "running task")
                                 : "Checking that its results are safe");
        return {};
    }
    const auto held = resultsOn(addresses);
    if (held && held->empty() && reportedResults > 0) {
        m_run.report(name, Severity::Progress, "Waiting for it and the scheduler to agree on what it holds");
        return {};
    }
    return held.and_then([&](const auto& results) { return areAllElsewhere(results, identity); })
        .and_then([&](bool areSafe) {
            if (!areSafe) {
                toDrain.insert(toDrain.end(), addresses.begin(), addresses.end());
            }
            return areSafe ? removeUnlessNeeded(name, identity) : Result<void>();
        });
}

Result<void> Evacuation::removeUnlessNeeded(const std::string& name, const Identity& identity) {
    return workInFlight(identity).and_then([&](const WorkInFlight& work) {
        m_isHeldUp = mustWaitFor(work);
        return m_isHeldUp ? Result<void>() : remove(name, "Retired; every result is on another worker");
    });
}

bool Evacuation::hasFinishedTasks(const ConnectedWorker& worker) {
    Watch& watch = m_watches.try_emplace(worker.address, Watch{worker.heartbeat}).first->second;
    const bool isNewReport = std::exchange(watch.heartbeat, worker.heartbeat) != worker.heartbeat;
    const bool isQuiet = worker.status == WorkerStatus::Draining && worker.running == 0;
    watch.quietBeats = isQuiet ? watch.quietBeats + (isNewReport ? 1 : 0) : -1;
    return watch.quietBeats >= quietBeatsNeeded;
}

Result<std::set<Json>> Evacuation::resultsOn(const Strings& addresses) {
    return m_scheduler->call("has_what", {{"workers", addresses}})
        .and_then([&](const Json& reply) -> Result<std::set<Json>> {
            std::set<Json> keys;
            for (const std::string& address : addresses) {
                const Json& held = at(reply, address);
                if (!held.is_array() || std::ranges::any_of(itemsOf(held), &Json::is_null)) {
                    return unclear("has_what");
                }
                keys.insert(held.begin(), held.end());
            }
            return keys;
        });
}

Result<bool> Evacuation::areAllElsewhere(const std::set<Json>& results, const Identity& identity) {
    Strings staying;
    for (const ConnectedWorker& worker : identity.workers) {
        // A worker that the scheduler refused is back in service, and may be given the others' results.
        const bool isLeaving = m_drained.contains(worker.address) && !includes(m_refused, m_drained.at(worker.address));
        if (!isLeaving && (worker.status == WorkerStatus::Running || worker.status == WorkerStatus::Paused)) {
            staying.push_back(worker.address);
        }
    }
    if (results.empty() || staying.empty()) {
        return results.empty();
    }
    return resultsOn(staying).map([&](const std::set<Json>& elsewhere) {
        return std::ranges::all_of(results, [&](const Json& key) { return elsewhere.contains(key); });
    });
}

Result<void> Evacuation::retireOverHttp(const std::string& name) {
    const auto identity =
        awaitTurn().and_then([this] { return m_hold.keep(m_run.timeLeft()); }).and_then([this] { return look(); });
    if (!identity) {
        return tl::make_unexpected(identity.error());
    }
    const Strings addresses = addressesOf(Roster(m_layout, identity->workers).of(name));
    if (addresses.empty()) {
        return removeIfUnconnected(name);
    }
    m_run.report(name, Severity::Progress, "Moving its results");
    const auto reply = m_scheduler->http({.path = "/api/v1/retire_workers",
                                          .silenceLimit = m_run.timeLeft(),
                                          .method = "POST",
                                          .body = printJson({{"workers", addresses}})});
    const Json retired = reply && reply->isSuccess() ? jsonOrNull(reply->body) : Json();
    if (!retired.is_object()) {
        const Error error = reply ? unclear("retire_workers").value() : reply.error();
        if (error.stage == Stage::Forbidden) {
            return tl::make_unexpected(error);
        }
        return failure(
            Stage::Unconfirmed,
            fmt::format("The scheduler may or may not have retired {}, so it was not deleted. {}", name, error.message),
            "");
    }
    if (!std::ranges::all_of(addresses, [&](const std::string& address) { return retired.contains(address); })) {
        giveUpOn(name);
        return {};
    }
    std::ranges::for_each(addresses, [&](const std::string& address) { m_drained[address] = name; });
    // Dask soon starts the worker again under the same name. If it is back, it is retired again.
    return look().and_then([&](const Identity& after) {
        return Roster(m_layout, after.workers).of(name).empty()
                   ? remove(name, "Retired; its results are on other workers")
                   : Result<void>();
    });
}

Result<void> Evacuation::remove(const std::string& name, const std::string& state) {
    return deleteObject(m_run.cluster, ObjectRef::to(Kind::Deployment, *m_layout.unit(name)->deployment), Mode::Real)
        .map([&] {
            m_run.receipt.retired.push_back(name);
            m_run.events.push_back(
                {m_layout.id(), m_run.cluster.now(), DaskEventKind::Retired, name, 0, name + " was retired"});
            m_run.report(name, Severity::Good, state);
            std::erase(m_waiting, name);
        });
}

void Evacuation::giveUpOn(const std::string& name) {
    if (std::erase(m_waiting, name) > 0) {
        m_refused.push_back(name);
        m_run.report(name, Severity::Warning, "Refused by the scheduler; not deleted");
    }
}

Strings Evacuation::leftDraining() const {
    Strings names;
    for (const auto& [address, name] : m_drained) {
        // The scheduler puts a worker back as it was when it refuses, and by then that may have been draining.
        const bool isBack =
            includes(m_refused, name) && (!m_watches.contains(address) || !m_watches.at(address).wasDrained);
        if (m_route == RetireRoute::Rpc && !isBack && !includes(m_run.receipt.retired, name)) {
            appendUnique(names, name);
        }
    }
    return names;
}

Result<void> Evacuation::confirm() {
    const auto wasDeleted = [this](const std::string& address) {
        return m_drained.contains(address) && includes(m_run.receipt.retired, m_drained.at(address));
    };
    const auto deleted = std::ranges::count_if(m_drained, [&](const auto& each) { return wasDeleted(each.first); });
    const auto deadline = m_run.clock.now() + longestExit;
    std::map<std::string, std::optional<std::int64_t>> lostAt;
    while (m_route == RetireRoute::Rpc && std::ssize(lostAt) < deleted && m_run.clock.now() < deadline &&
           m_run.pause(lookInterval)) {
        // A deleted worker takes a moment to end, and a shuffle that begins meanwhile counts on it.
        const auto work = shufflesOverRpc(*m_scheduler);
        m_mayHaveRestarted = m_mayHaveRestarted || (work && work->hasShuffle());
        m_hasCheckedShuffles = m_hasCheckedShuffles && work;
        for (const Removal& removal :
             removalsInEvents(m_scheduler->call("events", {{"topic", "all"}}).value_or(Json()))) {
            if (wasDeleted(removal.address)) {
                lostAt[removal.address] = removal.lostResults;
            }
        }
    }
    std::int64_t lost = 0;
    std::ranges::for_each(lostAt, [&](const auto& each) { lost += each.second.value_or(0); });
    const bool isWhole = deleted > 0 && std::ssize(lostAt) == deleted && lostAt.begin()->second;
    // That record leaves out what a restarted shuffle computes again.
    if (lost == 0 && isWhole && !m_mayHaveRestarted) {
        m_run.receipt.lostResults = m_run.receipt.lostResults.value_or(0);
        m_run.say(fmt::format("The scheduler confirms that no result was lost by retiring {}{}.",
                              m_run.receipt.retired.size() == 1 ? "it" : "them",
                              m_hasCheckedShuffles ? ", and that no shuffle was under way" : ""));
    }
    if (m_mayHaveRestarted && deleted > 0) {
        m_run.say("A shuffle was under way as the workers went, so its tasks may run again.");
    }
    if (m_mayHavePinnedTasks && deleted > 0) {
        m_run.say("The scheduler would not list its pinned tasks, so they were not checked. Any that only a retired "
                  "worker may run will wait for ever.");
    }
    if (lost > 0) {
        m_run.receipt.lostResults = m_run.receipt.lostResults.value_or(0) + lost;
        return failure(Stage::Scheduler, fmt::format("It reports {} lost.", counted(lost, "result")), "See its log.");
    }
    return {};
}

} // namespace headroom
