#include "present/starts/people.h"

#include "analysis/hub/user_alerts.h"
#include "present/document/parts.h"
#include "present/namespace_filter.h"
#include "present/starts/start_parts.h"
#include "present/wording.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::days troubleMemory{1};

std::string ago(Time time, Time now) {
    return formatDuration(now - time) + " ago";
}

std::string mendedText(Mending mending, const Start& start) {
    if (mending == Mending::ProfileChanged) {
        return fmt::format("Its profile has been changed since. A change does not reach a pod that was already made, "
                           "so {} must start again.",
                           start.user);
    }
    return fmt::format(
        "The same pod would get a node now. The hub does not try again by itself, so {} must start again.", start.user);
}

std::string timeLeft(const Deadline& deadline) {
    return deadline.left > Seconds(0) ? formatDuration(deadline.left) + " left" : "past timeout";
}

const Stop* lastHarm(const Start& start, Time now) {
    const Stop* stop = start.stops.empty() ? nullptr : &start.stops.back();
    return stop && stop->isHarm() && now - stop->time < troubleMemory ? stop : nullptr;
}

State startingState(const Start& start, const ClusterView& view) {
    const Deadline deadline = deadlineOf(start, *view.starts, view.now).value();
    const Cause cause = start.cause().value_or(Cause::Unknown);
    if (deadline.left <= Seconds(0)) {
        return {deadline.isBlocked ? Severity::Critical : Severity::Warning, "Stuck", std::string(causeTitle(cause))};
    }
    return {deadline.willPass() ? Severity::Critical : Severity::Progress,
            deadline.willPass() ? "Will time out" : "Starting",
            fmt::format("{} · {}", causeTitle(cause), timeLeft(deadline))};
}

/// For a server that has run and is not over. Absent where nothing is wrong with it.
std::optional<State> troubleOf(const Start& start, const ClusterSnapshot& snapshot) {
    const Pod* pod = start.hasRun && !start.isOver() ? findRecord(snapshot.pods, start.pod, start.ns) : nullptr;
    if (!pod) {
        return std::nullopt;
    }
    if (const Node* node = findRecord(snapshot.nodes, pod->nodeName); node && node->unmet("Ready")) {
        return State{Severity::Critical, "Node not ready", "Node " + node->name};
    }
    const auto crashing = std::ranges::find(pod->statuses, "CrashLoopBackOff", &ContainerStatus::waitingReason);
    return crashing == pod->statuses.end()
               ? std::nullopt
               : std::optional(State{Severity::Critical, "Keeps crashing", counted(crashing->restarts, "restart")});
}

struct ServerStanding {
    State state;
    std::string news;
};

ServerStanding standingOf(const Person& person, std::size_t index, const ClusterView& view) {
    const Start& start = *person.servers[index];
    if (const Mending mending = mendingOf(start, view); mending != Mending::None) {
        return {{Severity::Warning, "Must start again", "The cause is fixed"}, mendedText(mending, start)};
    }
    if (start.outcome() == StartOutcome::Starting) {
        return {startingState(start, view)};
    }
    if (const auto trouble = troubleOf(start, view.analysis->snapshot())) {
        return {*trouble};
    }
    if (start.hasFailed()) {
        return {
            {Severity::Critical, std::string(titleOf(start.outcome())),
             std::string(failureTitle(start.cause().value_or(Cause::Unknown)))},
            fmt::format("The hub does not try again by itself. Once this is fixed, {} must start again.", person.name)};
    }
    if (const Stop* harm = lastHarm(start, view.now)) {
        return {{Severity::Warning, std::string(titleOf(harm->reason())),
                 harm->endsPod ? "Not started since" : "Restarted in place"}};
    }
    const Start* before = index > 0 ? person.servers[index - 1].get() : nullptr;
    const bool hadTrouble = before && before->isOver() && before->name == start.name &&
                            (before->hasFailed() || lastHarm(*before, view.now));
    if (hadTrouble && start.hasRun) {
        return {{Severity::Good, "Started again",
                 "After a " + std::string(before->hasFailed() ? "failed start" : "forced stop")},
                fmt::format("{} started again {}, and that worked.", person.name, ago(start.began, view.now))};
    }
    return {start.isOver() ? State{Severity::Neutral, "No server"} : State{Severity::Good, "Running"}};
}

/// By the worst of their latest server and those that are still there. Of equals, the newer counts.
void judge(Person& person, const ClusterView& view) {
    person.state = {Severity::Neutral, "No server"};
    for (std::size_t index = 0; index < person.servers.size(); ++index) {
        if (index + 1 < person.servers.size() && person.servers[index]->isOver()) {
            continue;
        }
        if (ServerStanding own = standingOf(person, index, view); own.state.severity <= person.state.severity) {
            person.state = std::move(own.state);
            person.news = std::move(own.news);
        }
    }
}

} // namespace

std::vector<Person> peopleIn(const ClusterView& view, const std::string& ns) {
    std::map<std::string, Person> byName;
    for (const std::string& name : ns.empty() ? view.starts->users : Strings()) {
        byName[name];
    }
    for (const auto& start : view.starts->starts) {
        if (!start->user.empty() && passesFilter(start->ns, ns)) {
            StartList& servers = byName[start->user].servers;
            if (start->kind == UserPod::Server) {
                servers.push_back(start);
            }
        }
    }
    for (const DaskSummary& cluster : view.clusters) {
        if (const auto owner = byName.find(cluster.owner);
            owner != byName.end() && passesFilter(cluster.layout->object().ns, ns)) {
            owner->second.clusters.push_back(&cluster);
        }
    }
    std::vector<Person> people;
    for (auto& [name, person] : byName) {
        person.name = name;
        judge(person, view);
        people.push_back(std::move(person));
    }
    std::ranges::stable_sort(people, {}, [](const Person& each) { return each.state.severity; });
    return people;
}

doc::Row rowOf(const Person& person, Time now) {
    const Start* last = person.servers.empty() ? nullptr : person.servers.back().get();
    return {person.name,
            {{person.name, last ? ago(last->lastChange(), now) : ""},
             stateCell(person.state.severity, person.state.word, person.state.detail)}};
}

Document presentParts(const Person& person, const ClusterView& view) {
    Strings has;
    doc::Buttons buttons;
    const auto offer = [&](const std::string& label, AlertSubject subject) {
        if (std::ranges::count(buttons.buttons, label, &doc::Button::label) == 0) {
            buttons.buttons.push_back({label, command::Show{std::move(subject)}});
        }
    };
    std::vector<doc::Item> items;
    for (const auto& start : person.servers) {
        if (start->isOver()) {
            continue;
        }
        const auto trouble = troubleOf(*start, view.analysis->snapshot());
        items.push_back({trouble ? trouble->severity : severityOf(start->outcome()),
                         fmt::format("Server {}/{} {}", start->ns, start->pod,
                                     start->hasRun ? "is on node " + start->node : "is starting"),
                         fmt::format("{} · {}", profileLabel(*start), start->requests.spoken())});
        for (const PendingPods& pending : view.analysis->pendingPods) {
            if (pending.ns == start->ns && std::ranges::count(pending.pods, start->pod, &Pod::name) > 0) {
                offer("Open in Pending", {AlertSubject::Kind::PendingPods, pending.id});
            }
        }
        if (!start->node.empty()) {
            offer("Open node", {AlertSubject::Kind::Node, start->node, start->group});
        }
    }
    has.push_back(items.empty() ? "No server now" : counted(std::ssize(items), "server") + " now");
    for (const DaskSummary* cluster : person.clusters) {
        items.push_back({cluster->state.severity,
                         fmt::format("Dask cluster {}: {}", cluster->layout->id(), lowered(cluster->state.word)),
                         fmt::format("{} of {} workers run", figureOf(cluster->running), figureOf(cluster->desired))});
        offer("Open Dask cluster", {AlertSubject::Kind::DaskCluster, cluster->layout->id()});
    }
    if (!person.clusters.empty()) {
        has.push_back(counted(std::ssize(person.clusters), "Dask cluster"));
    }
    Document parts{doc::Heading{person.name, join(has, ", and "), person.state.severity, person.state.word}};
    if (!person.news.empty()) {
        parts.emplace_back(doc::Paragraph{person.news, TextStyle::Lead});
    }
    if (!items.empty()) {
        parts.insert(parts.end(), {doc::Items{std::move(items)}, std::move(buttons)});
    }
    return parts;
}

std::string deadlineText(const Pod& pod, const ClusterView& view) {
    const Start* start = view.starts->of(pod);
    const auto deadline = start ? deadlineOf(*start, *view.starts, view.now) : std::nullopt;
    if (!deadline) {
        return "";
    }
    if (const Mending mending = mendingOf(*start, view); mending != Mending::None) {
        return mendedText(mending, *start);
    }
    const bool changesPod = start->diagnosis && std::holds_alternative<fix::EditPod>(start->diagnosis->finding.fix);
    return describe(*deadline) +
           (changesPod ? " Fixing the profile does not change this pod, so its user must then start again." : "");
}

std::string deadlineNote(const Pod& pod, const ClusterView& view) {
    const Start* start = view.starts->of(pod);
    const auto deadline = start ? deadlineOf(*start, *view.starts, view.now) : std::nullopt;
    if (!deadline) {
        return "";
    }
    return mendingOf(*start, view) == Mending::None ? timeLeft(*deadline) : "must start again";
}

} // namespace headroom
