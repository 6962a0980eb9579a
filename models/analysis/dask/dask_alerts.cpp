#include "analysis/dask/dask_alerts.h"

#include "analysis/dask/steady_bounds.h"
#include "core/enum_names.h"
#include "explain/explain.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom {
namespace {

constexpr auto alertNames = enumNames<AlertCode>("unfinished-retirement", "lost-results", "no-pods", "unrunnable-tasks",
                                                 "thrashing", "below-minimum", "drift", "idle");

constexpr std::chrono::minutes thrashWindow{10};
constexpr int thrashReversals = 4;
constexpr std::chrono::minutes longIdle{30};
constexpr Seconds startingTime{30};
constexpr Seconds operatorTime{10};

struct Inspection {
    const DaskSummary& cluster;
    const DaskLayout& layout;
    const Analysis& analysis;
    Time now;
    const ClusterSnapshot& snapshot = analysis.snapshot();

    bool scaledWithin(Seconds span) const {
        return std::ranges::any_of(cluster.recent, [&](const DaskEvent& event) {
            return event.kind == DaskEventKind::Scaled && now - event.time < span;
        });
    }

    /// Other scaling is no excuse for a shortfall: a thrashing cluster has always just scaled.
    bool hasJustAskedForMinimum() const {
        std::int64_t desired = cluster.desired.value_or(0);
        for (const DaskEvent& event : std::views::reverse(cluster.recent)) {
            if (event.kind == DaskEventKind::Scaled && now - event.time < startingTime) {
                desired -= event.count;
            }
        }
        return desired < cluster.min && cluster.desired >= cluster.min;
    }

    std::optional<State> unfinished() const {
        if (!layout.unfinished) {
            return std::nullopt;
        }
        return State{Severity::Warning, "Mid-retirement",
                     "A retirement was started and has not finished. Unless it is still running, finish it: a worker "
                     "that is left drained takes no tasks"};
    }

    std::optional<State> lostResults() const {
        std::int64_t workers = 0;
        std::int64_t results = 0;
        const DaskEvent* last = nullptr;
        for (const DaskEvent& event : cluster.recent) {
            if (event.kind == DaskEventKind::Lost) {
                ++workers;
                results += event.count;
                last = &event;
            }
        }
        // The scheduler also remembers what happened while nobody watched.
        std::int64_t toldWorkers = 0;
        std::int64_t toldResults = 0;
        for (const Removal& removal : cluster.reading->removals) {
            if (removal.lostResults > 0 && removal.time && now - *removal.time < alertMemory) {
                ++toldWorkers;
                toldResults += removal.lostResults.value_or(0);
            }
        }
        if (workers + toldWorkers == 0) {
            return std::nullopt;
        }
        return State{Severity::Critical, "Results lost",
                     fmt::format("In the last hour, {} went while holding {}{}",
                                 counted(std::max(workers, toldWorkers), "worker"),
                                 counted(std::max(results, toldResults), "result"), last ? ". " + last->text : "")};
    }

    /// As sentences, with no full stop at the end.
    std::string whyNoPods() const {
        const Object& object = layout.object();
        for (const PendingPods& row : analysis.pendingPods) {
            if (row.podlessController && row.ns == object.ns &&
                row.podlessController->name.starts_with(object.name + "-")) {
                const Explanation said = explain(row.diagnosis);
                return excerpt(said.summary + " " + said.fix.text, 1000);
            }
        }
        std::vector<const Event*> events = analysis.model.eventsAbout("DaskCluster", object);
        for (const auto& group : layout.groups) {
            std::ranges::move(analysis.model.eventsAbout("DaskWorkerGroup", *group), std::back_inserter(events));
        }
        std::erase_if(events, [](const Event* each) { return !each->warning; });
        if (!events.empty()) {
            const std::string& message = std::ranges::max(events, {}, &Event::last)->message;
            const KnownError* known = knownError(KnownError::Step::Create, message);
            return fmt::format("Its controller says: {}{}", excerpt(message), known ? ". " + excerpt(known->fix) : "");
        }
        for (const auto& [name, request] : layout.gateway ? layout.gateway->workerRequests : Resources()) {
            if (const Quantity limit = layout.gateway->workerLimits[name]; request > limit) {
                return fmt::format(
                    "Its workers request {} and are limited to {}, which the API server refuses. Set the limit "
                    "with the request in the gateway's options; its controller's log will confirm the cause",
                    describeAmount(name, request), describeLimit(name, limit, request));
            }
        }
        return fmt::format("Only the log of {} says why",
                           layout.gateway ? "the gateway's controller" : "the Dask operator");
    }

    std::optional<State> noPods() const {
        constexpr std::chrono::minutes patience{2};
        const bool hasNone =
            cluster.workers.empty() || std::ranges::none_of(cluster.workers, [](const WorkerSummary& each) {
                return each.pod() || !each.processes.empty();
            });
        // Workers are asked for only once the scheduler runs.
        const bool wantsSome = layout.scheduler ? cluster.desired > 0 && layout.hasRunningScheduler()
                                                : layout.operated || cluster.desired > 0;
        if (!hasNone || !wantsSome || !snapshot.source(Kind::Pod).covers(layout.object().ns) ||
            layout.object().deleting ||
            (snapshot.source(Kind::Pod).state == SourceState::Omitted &&
             analysis.model.eventsAbout("DaskCluster", layout.object()).empty()) ||
            now - layout.object().created.value_or(now) < patience || scaledWithin(patience)) {
            return std::nullopt;
        }
        return State{Severity::Critical, "No pods",
                     fmt::format("{}. {}",
                                 layout.scheduler ? fmt::format("It wants {}, and has no pod for any",
                                                                counted(cluster.desired.value_or(0), "worker"))
                                                  : "It has no pod for a scheduler or a worker",
                                 whyNoPods())};
    }

    std::optional<State> unrunnable() const {
        const auto& tasks = cluster.reading->tasks;
        // Tasks may come before a cluster's first worker does.
        const bool isStarting = cluster.connected.value_or(0) == 0 && (!cluster.isFixed || cluster.desired > 0);
        if (!tasks || tasks->unrunnable == 0 || isStarting) {
            return std::nullopt;
        }
        return State{
            Severity::Warning, "Tasks cannot run",
            fmt::format("No worker can run {}. Such a task waits until a worker comes that has the resource or "
                        "the name that it asks for, and is not paused",
                        counted(tasks->unrunnable, "task"))};
    }

    int reversals() const {
        int count = 0;
        std::int64_t previous = 0;
        for (const DaskEvent& event : cluster.recent) {
            if (event.kind == DaskEventKind::Scaled && now - event.time <= thrashWindow) {
                count += std::exchange(previous, event.count) * event.count < 0 ? 1 : 0;
            }
        }
        return count;
    }

    std::optional<State> thrashing() const {
        if (reversals() < thrashReversals) {
            return std::nullopt;
        }
        return State{Severity::Warning, "Thrashing",
                     fmt::format("Its size changed direction {} times in {}, and each step down risks results. {}",
                                 reversals(), formatDuration(thrashWindow),
                                 cluster.steadier ? describe(*cluster.steadier) : "A higher minimum steadies it")};
    }

    std::optional<State> belowMinimum() const {
        const auto count = cluster.connected ? cluster.connected : cluster.running;
        const bool isStarting =
            now - layout.object().created.value_or(Time()) < startingTime || hasJustAskedForMinimum();
        if (!count || !cluster.min || *count >= std::min(*cluster.min, cluster.max.value_or(0)) || isStarting) {
            return std::nullopt;
        }
        return State{
            Severity::Warning, "Below minimum",
            fmt::format("{} {} {}, and its minimum is {}{}", counted(*count, "worker"), *count == 1 ? "is" : "are",
                        cluster.connected ? "connected" : "running", *cluster.min,
                        cluster.pending > 0 ? fmt::format("; another {} cannot start yet", *cluster.pending) : "")};
    }

    std::optional<State> drift() const {
        const Source& deployments = snapshot.source(Kind::Deployment);
        const bool hasBarePods =
            std::ranges::any_of(layout.units, [](const WorkerUnit& each) { return !each.deployment; }) &&
            std::ranges::none_of(layout.units, [](const WorkerUnit& each) { return each.deployment != nullptr; });
        if (!deployments.covers(layout.object().ns) || deployments.state == SourceState::Omitted || hasBarePods ||
            layout.unfinished || scaledWithin(operatorTime)) {
            return std::nullopt;
        }
        for (const auto& group : layout.groups) {
            const int count = layout.deploymentsIn(group->name);
            if (count != group->replicas && now - group->created.value_or(Time()) >= operatorTime) {
                return State{Severity::Warning, "Replicas differ",
                             fmt::format("DaskWorkerGroup {} has replicas {} and {}. The operator repairs nothing "
                                         "until replicas changes",
                                         group->name, group->replicas, counted(count, "Deployment"))};
            }
        }
        return std::nullopt;
    }

    std::optional<State> idle() const {
        if (cluster.connected.value_or(0) == 0) {
            return std::nullopt;
        }
        const std::string workers = counted(cluster.connected.value_or(0), "worker");
        if (cluster.idleSince && now - *cluster.idleSince >= longIdle) {
            return State{Severity::Neutral, "Left idle",
                         fmt::format("Its {} ran no task for {}", workers, formatDuration(now - *cluster.idleSince))};
        }
        // The scheduler counts itself as a client.
        const auto& tasks = cluster.reading->tasks;
        if (tasks && tasks->known == 0 && tasks->clients <= 1 &&
            now - layout.object().created.value_or(now) >= longIdle) {
            return State{Severity::Neutral, "Left idle",
                         fmt::format("It keeps {}, with no task and no client", workers)};
        }
        return std::nullopt;
    }

    State plainState() const {
        const auto stuck = std::ranges::find_if(cluster.workers, [](const WorkerSummary& each) {
            return each.pending && each.state.severity <= Severity::Warning;
        });
        if (stuck != cluster.workers.end()) {
            return {stuck->state.severity, "Workers stuck", excerpt(explain(stuck->pending->diagnosis).summary, 600)};
        }
        if (!cluster.connected) {
            return {Severity::Unknown, layout.hasRunningScheduler() ? "Not reached" : "No scheduler"};
        }
        if (cluster.desired && cluster.connected != cluster.desired) {
            return {Severity::Progress, "Scaling"};
        }
        return {Severity::Good, cluster.runningTasks > 0 ? "Busy" : "Ready"};
    }
};

} // namespace

void inspectCluster(DaskSummary& cluster, const DaskPast& past, const Analysis& analysis, Time now) {
    const std::string id = cluster.layout->id();
    const Object& object = cluster.layout->object();
    // A cluster may have the name of an earlier one.
    const Time from = std::max(now - alertMemory, object.created.value_or(Time()));
    std::ranges::copy_if(past.events, std::back_inserter(cluster.recent),
                         [&](const DaskEvent& event) { return event.subject == id && event.time >= from; });
    if (const auto idle = past.idleSince.find(id); idle != past.idleSince.end()) {
        cluster.idleSince = idle->second;
    }
    const Inspection inspection{cluster, *cluster.layout, analysis, now};
    cluster.state = inspection.plainState();
    if (inspection.reversals() >= thrashReversals) {
        cluster.steadier = suggestBounds(cluster, analysis, now);
    }
    for (const auto& [code, check] : {std::pair(AlertCode::LostResults, &Inspection::lostResults),
                                      {AlertCode::Unfinished, &Inspection::unfinished},
                                      {AlertCode::NoPods, &Inspection::noPods},
                                      {AlertCode::Unrunnable, &Inspection::unrunnable},
                                      {AlertCode::Thrashing, &Inspection::thrashing},
                                      {AlertCode::BelowMinimum, &Inspection::belowMinimum},
                                      {AlertCode::Drift, &Inspection::drift},
                                      {AlertCode::Idle, &Inspection::idle}}) {
        if (const auto state = (inspection.*check)()) {
            if (cluster.alerts.empty()) {
                cluster.state = *state;
            }
            cluster.alerts.push_back({fmt::format("{} {}", alertName(code), id),
                                      state->severity,
                                      state->word,
                                      state->detail + ".",
                                      object.ns,
                                      {AlertSubject::Kind::DaskCluster, id},
                                      code});
        }
    }
}

std::string_view alertName(AlertCode code) {
    return alertNames.of(code);
}

} // namespace headroom
