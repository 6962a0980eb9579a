#include "actions/retire/retirement.h"

#include "actions/dask_cluster.h"
#include "actions/retire/evacuation.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds steadyTime{1};

Result<void> recordIntent(ClusterClient& cluster, const WorkerGroup& group, const std::optional<Intent>& intent,
                          Mode mode) {
    return patchObject(cluster, ObjectRef::to(Kind::WorkerGroup, group), mode, [&](Json& object) {
        annotate(object, retirementAnnotation, intent ? Json(intent->encode()) : Json());
        return Result<void>();
    });
}

Result<void> setBounds(ClusterClient& cluster, const DaskLayout& layout, const RetireStep& step, Mode mode) {
    if (!step.max) {
        return {};
    }
    if (!layout.autoscaler) {
        return refuse("The cluster's DaskAutoscaler is gone.", "Look at the cluster again.");
    }
    return patchObject(cluster, ObjectRef::to(Kind::DaskAutoscaler, *layout.autoscaler), mode, [&](Json& object) {
        object["spec"]["minimum"] = step.min.value_or(std::min(layout.autoscaler->min, *step.max));
        object["spec"]["maximum"] = *step.max;
        return Result<void>();
    });
}

Result<DaskLayout> readOperated(ClusterClient& cluster, const RetireStep& step) {
    return readLayout(cluster, step.cluster).and_then([&](const DaskLayout& layout) -> Result<DaskLayout> {
        if (layout.groups.empty()) {
            return refuse(step.cluster.describe() + " has no worker group any more.", "Look at the cluster again.");
        }
        return layout;
    });
}

/// Those of the step's workers that are still there.
Strings plannedIn(const DaskLayout& layout, const RetireStep& step) {
    Strings names;
    for (const ObjectRef& deployment : step.deployments) {
        const WorkerUnit* unit = layout.unit(deployment.name);
        if (unit && unit->deployment && unit->deployment->uid == deployment.uid) {
            names.push_back(deployment.name);
        }
    }
    return names;
}

/// The operator would delete the workers beyond a new maximum, and Headroom retires only those that were shown.
Result<void> checkGrowth(const DaskLayout& layout, const RetireStep& step) {
    const int surplus = step.keep ? stayingIn(layout, plannedIn(layout, step)) - *step.keep : 0;
    return surplus > 0 ? outgrown(fmt::format("The cluster has gained {}", counted(surplus, "worker")))
                       : Result<void>();
}

class Retirement {
public:
    Retirement(Run& run, const RetireStep& step, DaskLayout layout)
        : m_run(run), m_step(step), m_layout(std::move(layout)), m_hold(run, m_layout.autoscaler.get()) {
        m_intent = {step.alreadyGone, step.min, step.max};
        std::ranges::transform(step.deployments, std::back_inserter(m_intent.workers), &ObjectRef::name);
    }

    Result<void> carryOut() {
        const Strings earlier = m_layout.unfinished.value_or(Intent()).workers;
        if (!std::ranges::all_of(earlier,
                                 [this](const std::string& name) { return includes(m_intent.workers, name); })) {
            return refuse("Another retirement has been started on this cluster.",
                          "Look at the new plan, and try again.");
        }
        m_isOnlySurplus = m_step.keep && !m_step.wasUnfinished && earlier.empty();
        if (auto recorded = record(m_intent); !recorded) {
            return recorded;
        }
        std::ranges::for_each(m_step.deployments,
                              [this](const ObjectRef& each) { m_run.report(each.name, Severity::Neutral, "Waiting"); });
        const auto evacuated = m_hold.take()
                                   .and_then([this] { return awaitSteadyCount(); })
                                   .and_then([this] { return checkGrowth(m_layout, m_step); })
                                   .and_then([this] { return evacuate(); });
        auto tidied = tidyUp(evacuated);
        auto done = evacuated.and_then([&] { return tidied; });
        // A loss comes before whatever else went wrong.
        if (!m_confirmed && !done) {
            m_run.say(done.error().message);
        }
        return m_confirmed.and_then([&] { return done; });
    }

private:
    Result<void> record(const std::optional<Intent>& intent) {
        return recordIntent(m_run.cluster, *m_layout.groups[0], intent, Mode::Real);
    }

    Result<void> reread() {
        return readOperated(m_run.cluster, m_step).map([this](DaskLayout layout) { m_layout = std::move(layout); });
    }

    /// The operator may still be acting on an earlier change of replicas.
    Result<void> awaitSteadyCount() {
        const auto counts = [this] {
            std::vector<std::pair<int, int>> all;
            for (const auto& group : m_layout.groups) {
                all.emplace_back(group->replicas, m_layout.deploymentsIn(group->name));
            }
            return all;
        };
        Result<void> done = reread();
        for (decltype(counts()) last; done && std::exchange(last, counts()) != counts();) {
            const bool agrees = std::ranges::all_of(last, [](const auto& each) { return each.first == each.second; });
            done = agrees ? done : m_run.pause(steadyTime).and_then([this] { return reread(); });
        }
        return done;
    }

    /// The autoscaler may have removed other workers before the hold took. The costliest were chosen last.
    void spareUpTo(int max, Strings& chosen) {
        while (!chosen.empty() && m_layout.deploymentsIn(m_layout.defaultGroup()) - std::ssize(chosen) < max) {
            m_run.report(chosen.back(), Severity::Neutral, "Kept; the cluster has shrunk since the plan");
            std::erase(m_intent.workers, chosen.back());
            chosen.pop_back();
        }
    }

    Result<void> evacuate() {
        Strings chosen = plannedIn(m_layout, m_step);
        for (const ObjectRef& deployment : m_step.deployments) {
            if (!includes(chosen, deployment.name)) {
                m_run.report(deployment.name, Severity::Warning, "Something else deleted it first");
            }
        }
        if (m_isOnlySurplus) {
            spareUpTo(m_step.keep.value_or(0), chosen);
        }
        Result<Identity> identity;
        if (m_step.route != RetireRoute::None && m_layout.hasRunningScheduler()) {
            SchedulerClient scheduler(m_run.cluster, m_layout, m_run.cancel);
            identity =
                readIdentity(scheduler, m_step.route).and_then(std::bind_front(withResources, std::ref(scheduler)));
        }
        return identity.and_then([&](const Identity& seen) -> Result<void> {
            for (const std::string& name : irreplaceable(chosen, m_layout, seen.workers)) {
                if (!m_step.consent.waives(name)) {
                    return outgrown(name + " has become the last worker with its resources");
                }
            }
            return checkSafety(chosen, m_layout, seen.workers, m_step.consent.allowsSpill)
                .and_then([this] { return record(m_intent); })
                .and_then([&] { return m_evacuation.emplace(m_run, m_hold, m_layout, m_step, chosen).carryOut(); });
        });
    }

    /// The operator acts on the difference between replicas and Deployments, so with none it does nothing.
    Result<void> setReplicas(const WorkerGroup& group) {
        return patchObject(m_run.cluster, ObjectRef::to(Kind::WorkerGroup, group), Mode::Real, [&](Json& object) {
            return readLayout(m_run.cluster, m_step.cluster).map([&](const DaskLayout& now) {
                object["spec"]["worker"]["replicas"] = m_replicas[group.name] = now.deploymentsIn(group.name);
            });
        });
    }

    Result<void> settle(const Result<void>& evacuated) {
        Result<void> done;
        const bool hasDeleted = !m_run.receipt.retired.empty() || !m_step.alreadyGone.empty();
        for (const auto& group : evacuated || hasDeleted ? m_layout.groups : Records<WorkerGroup>()) {
            done = done.and_then([&] { return setReplicas(*group); }).map([&] {
                if (m_replicas[group->name] != group->replicas) {
                    m_run.report("DaskWorkerGroup " + group->name, Severity::Good,
                                 fmt::format("Replicas set to {}", m_replicas[group->name]));
                }
            });
        }
        if (done && evacuated && m_step.max) {
            done = setBounds(m_run.cluster, m_layout, m_step, Mode::Real).map([this] {
                m_run.say(fmt::format("The maximum is now {}{}.", m_step.max.value_or(0),
                                      m_step.min ? fmt::format(", and the minimum {}", *m_step.min) : ""));
            });
        }
        return done;
    }

    Result<void> tidyUp(const Result<void>& evacuated) {
        Strings& retired = m_run.receipt.retired;
        const auto count = std::ssize(m_step.alreadyGone) + std::ranges::count_if(retired, [this](const auto& each) {
                               return includes(m_intent.workers, each);
                           });
        if (count > 0) {
            m_run.say(fmt::format("Retired {} of {}.", counted(count, "worker"), m_layout.id()));
        }
        auto settled = settle(evacuated);
        // A hold that cannot be released lapses by itself.
        std::ignore = m_hold.release();
        m_confirmed = m_evacuation ? m_evacuation->confirm() : Result<void>();
        retired.insert(retired.begin(), m_step.alreadyGone.begin(), m_step.alreadyGone.end());

        Strings draining = m_evacuation ? m_evacuation->leftDraining() : Strings();
        const bool isInDoubt =
            !settled || (!evacuated && (m_step.wasUnfinished || evacuated.error().stage == Stage::Unconfirmed));
        if (!isInDoubt && draining.empty()) {
            m_run.say(evacuated || count > 0 || evacuated.error().stage == Stage::Outgrown ? ""
                                                                                           : "No worker was removed.");
            return record(std::nullopt);
        }
        // Left drained, a worker would hold up the next shuffle for ever.
        const bool canAsk = evacuated || evacuated.error().stage != Stage::Scheduler;
        if (!draining.empty() && !(canAsk && m_evacuation->resumeLeftOvers())) {
            m_run.say(fmt::format("{} may take no new tasks.", listed(draining)));
        }
        m_run.say("The retirement is unfinished; finish it from the Workers page, or with retire --finish.");
        return settled;
    }

    Run& m_run;
    const RetireStep& m_step;
    DaskLayout m_layout;
    Hold m_hold;
    Intent m_intent;
    bool m_isOnlySurplus = false; ///< Its workers were chosen only to meet the new bounds.
    std::optional<Evacuation> m_evacuation;
    Result<void> m_confirmed; ///< It fails where the scheduler reports lost results.
    std::map<std::string, int> m_replicas;
};

} // namespace

Result<void> dryRun(ClusterClient& cluster, const RetireStep& step, const Environment& /*environment*/) {
    return readOperated(cluster, step).and_then([&](const DaskLayout& layout) {
        Result<void> done =
            checkGrowth(layout, step)
                .and_then([&] { return recordIntent(cluster, *layout.groups[0], Intent(), Mode::DryRun); })
                .and_then([&] { return setBounds(cluster, layout, step, Mode::DryRun); });
        for (const ObjectRef& deployment : step.deployments) {
            done = done.and_then([&] { return deleteObject(cluster, deployment, Mode::DryRun); });
        }
        return done;
    });
}

Result<void> awaitTurn(Run& run, const RetireStep& step) {
    return readOperated(run.cluster, step).and_then([&](const DaskLayout& layout) {
        Hold none(run, nullptr);
        return Evacuation(run, none, layout, step, plannedIn(layout, step)).awaitTurn();
    });
}

Result<void> perform(Run& run, const RetireStep& step) {
    return readOperated(run.cluster, step).and_then([&](DaskLayout layout) {
        return Retirement(run, step, std::move(layout)).carryOut();
    });
}

} // namespace headroom
