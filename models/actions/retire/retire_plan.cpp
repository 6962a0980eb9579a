#include "actions/retire/retire_plan.h"

#include "actions/dask_cluster.h"
#include "actions/gateway/gateway_plan.h"
#include "actions/retire/selection.h"

#include "actions/retire/lull.h"
#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto routeRemedy =
    "Allow this account get and create on pods/portforward. Or allow it get and create on services/proxy, and start "
    "the scheduler with this variable; restarting it loses its "
    "results:\nDASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES=['distributed.http.scheduler.prometheus','distributed.http."
    "scheduler.info','distributed.http.scheduler.json','distributed.http.health','distributed.http.proxy','distributed."
    "http.statics','distributed.http.scheduler.api']";

struct Contact {
    RetireRoute route = RetireRoute::None;
    ConnectedWorkers workers;
    std::string obstacle; ///< Why there is no route, or no better one.
    std::string proxy;
};

Contact makeContact(SchedulerClient& scheduler) {
    auto identity = scheduler.identityByRpc();
    if (identity) {
        return {RetireRoute::Rpc, std::move(identity->workers)};
    }
    const std::string obstacle = identity.error().stage == Stage::Forbidden
                                     ? "This account may not port-forward to the scheduler."
                                     : "The scheduler's RPC cannot be used. " + identity.error().message;
    const auto isOn = scheduler.hasHttpApi();
    identity = isOn.and_then([&](bool) { return scheduler.identityByHttp(); })
                   .and_then(std::bind_front(withResources, std::ref(scheduler)));
    if (!identity || !*isOn) {
        return {RetireRoute::None, identity.value_or(Identity()).workers,
                obstacle + " " + (identity ? "Its HTTP retire route is off." : identity.error().message)};
    }
    return {RetireRoute::Http, std::move(identity->workers), obstacle, scheduler.proxyResource()};
}

/// By the name of its Deployment, its pod or its worker.
const WorkerUnit* findWorker(const std::string& name, const DaskLayout& layout, const ConnectedWorkers& connected) {
    const Roster roster(layout, connected);
    const auto found = std::ranges::find_if(layout.units, [&](const WorkerUnit& unit) {
        return unit.name == name || (unit.pod() && unit.pod()->name == name) ||
               std::ranges::any_of(roster.of(unit.name), [&](const auto* each) { return each->name == name; });
    });
    return found == layout.units.end() ? nullptr : &*found;
}

class RetirePlanner {
public:
    RetirePlanner(Plan& plan, ClusterClient& cluster, const DaskLayout& layout, RetireStep step)
        : m_plan(plan), m_layout(layout), m_step(std::move(step)) {
        m_contact = layout.hasRunningScheduler() ? makeContact(m_scheduler.emplace(cluster, layout))
                                                 : Contact{.obstacle = "Its scheduler is not running."};
        m_step.route = m_contact.route;
        m_step.wasUnfinished = layout.unfinished.has_value();
    }

    Result<void> add(const RetireRequest& request) {
        return choose(request).and_then([this] { return check(); }).map([this] {
            describeChanges();
            describeMove();
            describeRisks();
            describeAutoscaler();
            addStep();
        });
    }

private:
    bool isDeployed(const std::string& name) const { return m_layout.unit(name) && m_layout.unit(name)->deployment; }

    Result<void> choose(const RetireRequest& request) {
        // An unfinished retirement counts toward this one, so that running a command again does not retire more.
        const Intent unfinished = m_layout.unfinished.value_or(Intent());
        for (const std::string& name : unfinished.workers) {
            appendUnique(isDeployed(name) ? m_chosen : m_step.alreadyGone, name);
        }
        if (!m_step.max && m_layout.autoscaler) {
            m_step.min = unfinished.min;
            m_step.max = unfinished.max;
        }
        for (const std::string& name : request.workers) {
            const WorkerUnit* unit = findWorker(name, m_layout, m_contact.workers);
            if (unit && unit->deployment) {
                appendUnique(m_chosen, unit->name);
            } else if (!includes(m_step.alreadyGone, unit ? unit->name : name)) {
                return failure(Stage::Usage,
                               fmt::format("Dask cluster {} has no worker Deployment \"{}\".", m_layout.id(), name),
                               "headroomctl workers lists them.");
            }
        }
        const int count = request.count.value_or(0) - static_cast<int>(m_step.alreadyGone.size());
        chooseWorkers(m_chosen, count, m_layout, m_contact.workers);
        if (std::ssize(m_chosen) < count && stayingIn(m_layout, m_chosen) >= count - std::ssize(m_chosen)) {
            return refuse(fmt::format("Only {} can go without taking the last of a resource that tasks may ask for.",
                                      counted(std::ssize(m_chosen), "worker")),
                          "Retire fewer, or name the workers.");
        }
        if (std::ssize(m_chosen) < count) {
            return refuse(fmt::format("DaskWorkerGroup {} has only {}.", m_layout.defaultGroup(),
                                      counted(m_layout.deploymentsIn(m_layout.defaultGroup()), "worker")),
                          "Retire fewer, or name the workers of other groups.");
        }
        if (m_step.max) {
            m_step.keep = sizeUnderNewBounds();
            chooseSurplus(m_chosen, *m_step.keep, m_layout, m_contact.workers);
        }
        return {};
    }

    bool lowersMinimum() const {
        return m_layout.autoscaler && m_step.min &&
               m_step.min < std::min({m_layout.autoscaler->min, m_step.max.value_or(0), stayingIn(m_layout, m_chosen)});
    }

    /// Under a lower minimum the operator would at once delete the idle workers, with their results.
    int sizeUnderNewBounds() {
        const int max = m_step.max.value_or(0);
        if (!lowersMinimum() || m_contact.route == RetireRoute::Http) {
            return max;
        }
        const auto wanted = m_contact.route == RetireRoute::Rpc
                                ? integerOf(m_scheduler->call("adaptive_target").value_or(Json()))
                                : std::nullopt;
        if (!wanted &&
            !m_plan.offer(m_step.consent, "minimum", "Let the operator delete idle workers with their results")) {
            m_plan.refusal = refuse("Under a lower minimum the operator deletes idle workers, and Headroom cannot move "
                                    "their results first. " +
                                        m_contact.obstacle,
                                    "Allow this account to port-forward, or accept the loss (--force).")
                                 .value();
        }
        const int size = std::clamp(wanted.value_or(max), m_step.min.value_or(0), max);
        return size < stayingIn(m_layout, m_chosen) ? size : max;
    }

    Result<void> check() const {
        const auto hasStarted = [this](const std::string& name) { return m_layout.unit(name)->hasStarted(); };
        if (m_contact.route == RetireRoute::None && std::ranges::any_of(m_chosen, hasStarted)) {
            return refuse("There is no safe way to move these workers' results. " + m_contact.obstacle,
                          m_layout.hasRunningScheduler() ? routeRemedy : "Wait for the scheduler.");
        }
        const bool hasBarePods = std::ranges::any_of(m_layout.units, [](const WorkerUnit& unit) {
            return unit.pod() && unit.name == unit.pod()->name && !unit.deployment;
        });
        if (m_layout.groups.empty() || hasBarePods) {
            return refuse(fmt::format("Dask cluster {} has no worker group of Deployments.", m_layout.id()),
                          "Headroom retires the workers of operator releases that make a Deployment for each.");
        }
        return checkSafety(m_chosen, m_layout, m_contact.workers, m_step.consent.allowsSpill);
    }

    int leftIn(const std::string& group) const {
        return m_layout.deploymentsIn(group) -
               static_cast<int>(std::ranges::count(
                   m_chosen, group, [this](const std::string& name) { return m_layout.unit(name)->workerGroup; }));
    }

    void describeChanges() {
        for (const auto& group : m_layout.groups) {
            m_plan.change("Replicas of " + group->name, std::to_string(group->replicas),
                          std::to_string(leftIn(group->name)));
            m_hasDrift = m_hasDrift || group->replicas != m_layout.deploymentsIn(group->name);
        }
        if (const auto& autoscaler = m_layout.autoscaler; autoscaler && m_step.max) {
            m_plan.change("Minimum", std::to_string(autoscaler->min),
                          std::to_string(m_step.min.value_or(autoscaler->min)));
            m_plan.change("Maximum", std::to_string(autoscaler->max), std::to_string(*m_step.max));
        }
    }

    void describeMove() {
        if (m_layout.unfinished) {
            m_plan.note(Severity::Neutral, fmt::format("This finishes an earlier retirement of {}.",
                                                       counted(std::ssize(m_layout.unfinished->workers), "worker")));
        }
        for (const std::string& name : m_chosen) {
            const Appraisal own = appraise({name}, m_layout, m_contact.workers);
            m_plan.change(name,
                          m_layout.unit(name)->hasStarted()
                              ? fmt::format("{}, {}{}", counted(own.results, "result"), bytesText(own.bytes),
                                            own.running > 0 ? fmt::format(", {} running", own.running) : "")
                              : "not started",
                          "retired");
        }
        const Appraisal all = appraise(m_chosen, m_layout, m_contact.workers);
        if (all.results > 0) {
            m_plan.note(
                all.fits() ? Severity::Good : Severity::Warning,
                fmt::format("{} ({}) will move to {}, with {}.{}", counted(all.results, "result"), bytesText(all.bytes),
                            counted(all.survivors, "other worker"),
                            all.room ? "room for " + bytesText(*all.room) : "no memory limit",
                            all.fits() ? "" : " The rest spills to disk, and they may pause or run out of memory."));
        } else if (!m_chosen.empty()) {
            m_plan.note(Severity::Good, "No result has to move.");
        }
        if (m_step.route == RetireRoute::Http) {
            const bool waits = !m_step.consent.waives(Consent::restart);
            m_plan.note(waits ? Severity::Neutral : Severity::Warning,
                        fmt::format("{} Over its HTTP route results are kept, but running tasks restart{}.",
                                    m_contact.obstacle, waits ? ", so a worker goes only once it runs none" : ""));
        } else if (all.running > 0) {
            m_plan.note(Severity::Good, fmt::format("{} will finish first.", counted(all.running, "running task")));
        }
    }

    void describeRisks() {
        for (const std::string& name : irreplaceable(m_chosen, m_layout, m_contact.workers)) {
            const std::string resources = resourcesText(workersIn({name}, m_layout, m_contact.workers));
            const std::string risk =
                fmt::format("No worker that stays offers {} as {} does, so tasks that ask for it would wait for ever.",
                            resources, name);
            if (m_plan.offer(m_step.consent, name, fmt::format("Retire {}, the last with {}", name, resources))) {
                m_plan.note(Severity::Warning, risk);
            } else {
                m_plan.refusal = refuse(risk, "Keep it, or retire it all the same (--force).").value();
            }
        }
        // Only a confirmed plan sends the scheduler a function, so pinned tasks are looked for later.
        const ConnectedWorkers leaving = workersIn(m_chosen, m_layout, m_contact.workers);
        if (!leaving.empty() && m_step.route != RetireRoute::None) {
            const auto work = m_step.route == RetireRoute::Rpc
                                  ? shufflesOverRpc(*m_scheduler)
                                  : workOverHttp(*m_scheduler, m_contact.workers, leaving, std::ssize(leaving));
            describeWait(m_plan, work.value_or(WorkInFlight()), m_step.consent);
        }
    }

    void describeAutoscaler() {
        const auto& autoscaler = m_layout.autoscaler;
        if (m_chosen.empty()) {
            return;
        }
        const int left = leftIn(m_layout.defaultGroup());
        if (!autoscaler) {
            m_plan.note(Severity::Neutral, "The cluster has no autoscaler, so nothing adds workers again.");
        } else if (const int min = m_step.min.value_or(autoscaler->min); left < min) {
            m_plan.note(Severity::Warning, fmt::format("The autoscaler will add {} again, to reach its minimum of {}.",
                                                       counted(min - left, "worker"), min));
        } else if (const int max = m_step.max.value_or(autoscaler->max); left < max) {
            m_plan.note(Severity::Warning,
                        fmt::format("The autoscaler adds workers again when there is work, up to its "
                                    "maximum of {}. Lower that to keep them away.",
                                    max));
        } else {
            m_plan.note(Severity::Neutral,
                        fmt::format("With a maximum of {}, the autoscaler adds no worker again.", max));
        }
    }

    void addStep() {
        if (m_chosen.empty() && !m_step.max && !m_layout.unfinished && !m_hasDrift) {
            return;
        }
        const std::string& ns = m_layout.object().ns;
        Strings phases;
        for (const auto& group : m_layout.groups) {
            appendUnique(m_plan.rights, Right::on("patch", ObjectRef::to(Kind::WorkerGroup, *group)));
        }
        if (m_layout.autoscaler) {
            appendUnique(m_plan.rights, Right::on("patch", ObjectRef::to(Kind::DaskAutoscaler, *m_layout.autoscaler)));
            phases.emplace_back("hold the autoscaler");
        }
        if (!m_chosen.empty()) {
            appendUnique(m_plan.rights, Right::on("delete", {Kind::Deployment, ns}));
            phases.push_back(fmt::format("move the results off {}, delete each Deployment once its results are safe",
                                         counted(std::ssize(m_chosen), "worker")));
        }
        if (m_step.route == RetireRoute::Http && !m_chosen.empty()) {
            appendUnique(m_plan.rights, {"create", "", m_contact.proxy, ns});
        }
        phases.emplace_back(m_step.max ? "set replicas and the bounds" : "set replicas");
        for (const std::string& name : m_chosen) {
            m_step.deployments.push_back(ObjectRef::to(Kind::Deployment, *m_layout.unit(name)->deployment));
        }
        m_plan.steps.push_back({fmt::format("In Dask cluster {}: {}", m_layout.id(), join(phases, ", ")), m_step});
    }

    Plan& m_plan;
    const DaskLayout& m_layout;
    std::optional<SchedulerClient> m_scheduler;
    Contact m_contact;
    RetireStep m_step;
    Strings m_chosen;
    bool m_hasDrift = false;
};

} // namespace

Result<void> addRetirement(Plan& plan, ClusterClient& cluster, const DaskLayout& layout, const RetireRequest& request,
                           std::optional<int> min, std::optional<int> max) {
    return RetirePlanner(plan, cluster, layout,
                         {.cluster = refTo(layout), .min = min, .max = max, .consent = request.consent})
        .add(request);
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const RetireRequest& request) {
    return readLayout(planning, request.ns, request.cluster).and_then([&](const DaskLayout& layout) {
        plan.ns = request.ns;
        const auto count = request.count.value_or(static_cast<int>(request.workers.size()));
        const std::string_view mending = layout.unfinished ? "Finish the retirement" : "Match replicas to workers";
        plan.title = count > 0 ? fmt::format("Retire {} of {}", counted(count, "worker"), layout.id())
                               : fmt::format("{} in {}", mending, layout.id());
        return layout.gateway ? addGatewayScale(plan, planning.cluster, layout, request)
                              : addRetirement(plan, planning.cluster, layout, request);
    });
}

} // namespace headroom
