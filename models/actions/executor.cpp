#include "actions/executor.h"

#include "actions/bounds/cloud_command.h"
#include "actions/drain/eviction.h"
#include "actions/gateway/scaling.h"
#include "actions/retire/retirement.h"
#include "actions/writes.h"
#include "core/scrub.h"

#include <QLoggingCategory>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::minutes oldestPlan{10};
constexpr Seconds creationTime{2};

Q_LOGGING_CATEGORY(actionsLog, "headroom.actions", QtWarningMsg)

void logAction(const std::string& line) {
    qCDebug(actionsLog, "%s", excerpt(withoutUrlSecrets(line), 1000).c_str());
}

/// An error's own words stay out of the log, since they may quote a reply or a tool.
Result<void> traced(const Run& run, const std::string& what, const std::function<Result<void>()>& work) {
    logAction("start: " + what);
    const Clock::Instant start = run.clock.now();
    Result<void> done = work();
    logAction(fmt::format("{} after {} ms: {}", outcomeName(done ? Outcome::Done : receiptOf(done.error()).outcome),
                          std::chrono::duration_cast<std::chrono::milliseconds>(run.clock.now() - start).count(),
                          what));
    return done;
}

Result<void> dryRun(ClusterClient& cluster, const PatchStep& step, const Environment& /*environment*/) {
    return applyPatch(cluster, step, Mode::DryRun);
}

Result<void> perform(Run& run, const PatchStep& step) {
    return applyPatch(run.cluster, step, Mode::Real).map([&] {
        run.report(step.object.describe(), Severity::Good, step.result);
    });
}

Result<void> dryRun(ClusterClient& cluster, const SizeCheckStep& step, const Environment& /*environment*/) {
    return cluster.get(step.object).and_then([&](const Json& object) {
        const int size = integerOf(object.value(step.replicas, Json())).value_or(0);
        return size > step.most
                   ? outgrown(fmt::format("{} has grown to {}", step.object.describe(), counted(size, "replica")))
                   : Result<void>();
    });
}

Result<void> perform(Run& run, const SizeCheckStep& step) {
    return dryRun(run.cluster, step, run.environment);
}

Result<void> createInTime(ClusterClient& cluster, const CreateStep& step, Mode mode) {
    return step.firstRun && *step.firstRun <= cluster.now() + creationTime ? outgrown("Its start time has come")
                                                                           : createObjects(cluster, step, mode);
}

Result<void> dryRun(ClusterClient& cluster, const CreateStep& step, const Environment& /*environment*/) {
    return createInTime(cluster, step, Mode::DryRun);
}

Result<void> perform(Run& run, const CreateStep& step) {
    return createInTime(run.cluster, step, Mode::Real).map([&] {
        std::ranges::for_each(step.objects,
                              [&](const auto& each) { run.report(each.first.describe(), Severity::Good, "Created"); });
    });
}

Result<void> dryRun(ClusterClient& cluster, const DeleteStep& step, const Environment& /*environment*/) {
    return deleteObject(cluster, step.object, Mode::DryRun);
}

Result<void> perform(Run& run, const DeleteStep& step) {
    return deleteObject(run.cluster, step.object, Mode::Real).map([&] {
        run.report(step.object.describe(), Severity::Good, "Deleted");
    });
}

/// Most steps have nothing to wait for.
Result<void> awaitTurn(Run& /*run*/, const auto& /*step*/) {
    return {};
}

/// The mark is read afresh, since another window may have set it.
Result<void> checkMark(const ActionContext& context) {
    return context.settingsPath.empty() ? Result<void>()
                                        : checkWritable(SettingsFile(context.settingsPath), context.server);
}

/// Why nothing may be changed in this situation, whatever the plan.
Result<void> checkContext(const ActionContext& context) {
    if (context.isDump) {
        return credentialsOfDump()({}, {}).map([](const Endpoint&) {});
    }
    if (context.isReadOnly) {
        return refuse(fmt::format("Context {} is read-only.", context.context),
                      "Leave out --read-only, or clear the context's Read-only mark in the window.");
    }
    if (auto writable = checkMark(context); !writable) {
        return writable;
    }
    if (!context.isCurrent) {
        return refuse("What Headroom knows of the cluster is out of date.", "Wait until the connection is live again.");
    }
    return {};
}

Result<void> checkRights(const Plan& plan, ClusterClient& cluster) {
    Strings missing;
    for (const Right& right : plan.rights) {
        const Json review{{"apiVersion", "authorization.k8s.io/v1"},
                          {"kind", "SelfSubjectAccessReview"},
                          {"spec",
                           {{"resourceAttributes",
                             {{"verb", right.verb},
                              {"group", right.group},
                              {"resource", before(right.resource, "/")},
                              {"subresource", after(right.resource, "/")},
                              {"namespace", right.ns},
                              {"name", right.name}}}}}};
        const auto answer = cluster.fetch({.path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                                           .method = "POST",
                                           .body = printJson(review)},
                                          "check its own rights");
        if (!answer) {
            return tl::make_unexpected(answer.error());
        }
        if (!isTrue(at(*answer, "status", "allowed"))) {
            appendUnique(missing, right.describe());
        }
    }
    return missing.empty() ? Result<void>()
                           : refuse(fmt::format("This account may not {}.", listed(missing, 6)),
                                    "Ask the cluster's administrator for that right, or choose another context.");
}

std::string logTextOf(const Plan& plan) {
    Strings lines;
    for (const Change& change : plan.changes) {
        lines.push_back(fmt::format("{}: {} → {}", change.field, change.before, change.after));
    }
    std::ranges::transform(plan.steps, std::back_inserter(lines), &Step::description);
    if (plan.command()) {
        lines.push_back(plan.command()->text());
    }
    return join(lines, "\n");
}

std::string logTextOf(const Receipt& receipt) {
    Strings lines{receipt.message};
    std::ranges::transform(receipt.items, std::back_inserter(lines),
                           [](const Progress& each) { return each.item + ": " + each.state; });
    return join(lines, "\n");
}

Result<void> checkStep(const Step& step, ClusterClient& cluster, const ActionContext& context) {
    return std::visit([&](const auto& work) { return dryRun(cluster, work, context.environment); }, step.work);
}

Result<void> checkLate(const Step& step, Run& run, const ActionContext& context) {
    return (step.isCheckedLate ? checkStep(step, run.cluster, context) : Result<void>()).or_else([&](const Error&) {
        run.say("The steps before that one were carried out.");
    });
}

Result<void> dryRunAll(const Plan& plan, ClusterClient& cluster, const ActionContext& context) {
    Result<void> checked;
    for (const Step& step : plan.steps) {
        if (checked && !step.isCheckedLate) {
            checked = checkStep(step, cluster, context);
        }
    }
    return checked;
}

void carryOut(const Plan& plan, Run& run, const ActionContext& context) {
    Result<void> done =
        traced(run, "Check the plan: " + plan.title, [&] { return checkPlan(plan, run.cluster, context); });
    // All waiting comes before the first write, so that a deadline finds nothing changed.
    const auto start = run.clock.now();
    for (const Step& step : plan.steps) {
        done = done.and_then(
            [&] { return std::visit([&](const auto& work) { return awaitTurn(run, work); }, step.work); });
    }
    if (done && run.clock.now() - start > Seconds(1)) {
        done = checkMark(context).and_then([&] { return dryRunAll(plan, run.cluster, context); });
    }
    if (!done && !run.receipt.message.empty()) {
        run.say("Nothing was changed.");
    }
    for (const Step& step : plan.steps) {
        done = done.and_then([&] { return run.pause(); }).and_then([&] { return checkLate(step, run, context); });
        done = done.and_then([&] {
            return traced(run, step.description,
                          [&] { return std::visit([&](const auto& work) { return perform(run, work); }, step.work); });
        });
    }
    if (!done) {
        const Receipt stopped = receiptOf(done.error());
        run.receipt.outcome = stopped.outcome;
        run.receipt.isOutgrown = stopped.isOutgrown;
        run.say(std::exchange(run.receipt.message, stopped.message));
    } else if (run.receipt.message.empty()) {
        run.say(plan.steps.empty() ? "There was nothing to change." : "The API server has stored the change.");
    }
    run.say(done ? plan.remainder : "");
    logAction(fmt::format("{}: {}", outcomeName(run.receipt.outcome), plan.title));
}

} // namespace

Result<void> checkPlan(const Plan& plan, ClusterClient& cluster, const ActionContext& context) {
    return checkContext(context).and_then([&]() -> Result<void> {
        if (plan.context != context.context) {
            return refuse(fmt::format("This plan is for context {}, not {}.", plan.context, context.context), "");
        }
        if (std::chrono::system_clock::now() - plan.made > oldestPlan) {
            return refuse(fmt::format("This plan is over {} old.", formatDuration(oldestPlan)), "Make it again.");
        }
        if (plan.refusal) {
            return tl::make_unexpected(*plan.refusal);
        }
        return checkRights(plan, cluster).and_then([&] { return dryRunAll(plan, cluster, context); });
    });
}

Receipt execute(const Plan& plan, ClusterClient& cluster, const ActionContext& context, const std::stop_token& cancel,
                const Run::Listener& listener) {
    Run run(cluster, *context.clock, context.environment, context.deadline, cancel, listener);
    if (context.isDump || plan.steps.empty()) {
        carryOut(plan, run, context);
        return run.receipt;
    }
    const ActionLog log(context.database);
    const std::string undo = plan.undo ? plan.undo->encode() : "";
    const auto entry = log.begin({.time = cluster.now(),
                                  .context = plan.context,
                                  .title = plan.title,
                                  .plan = logTextOf(plan),
                                  .undo = plan.ending ? plan.ending->encode() : undo,
                                  .ns = plan.ns});
    carryOut(plan, run, context);
    const auto logged = entry.and_then([&](std::int64_t id) {
        run.receipt.logId = id;
        return log.finish(id, run.receipt.outcome, logTextOf(run.receipt)).and_then([&] {
            return DaskEventStore(context.database).add(run.events);
        });
    });
    if (!logged) {
        run.say("The action log could not be written: " + logged.error().message);
    }
    return run.receipt;
}

Credentials withoutPluginOutput(Credentials credentials) {
    return [inner = std::move(credentials)](const std::optional<Endpoint>& refused, const std::stop_token& stop) {
        return inner(refused, stop).map_error([](const Error& error) {
            return error.stage == Stage::Plugin ? Error{Stage::Plugin, "The login plugin failed.", error.remedy}
                                                : error;
        });
    };
}

Receipt receiptOf(const Error& error) {
    const bool isOutgrown = error.stage == Stage::Outgrown;
    const bool isRefusal = error.stage == Stage::Refused || error.stage == Stage::Forbidden || isOutgrown;
    const Outcome otherwise = error.stage == Stage::Unconfirmed ? Outcome::Unconfirmed : Outcome::Failed;
    return {.outcome = isRefusal ? Outcome::Refused : otherwise,
            .message = fmt::format("{}{}{}{}", error.stage == Stage::Scheduler ? "The Dask scheduler failed. " : "",
                                   error.message, error.remedy.empty() ? "" : " ", error.remedy),
            .isOutgrown = isOutgrown};
}

} // namespace headroom
