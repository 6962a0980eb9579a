#include "actions/gateway/scaling.h"

#include "actions/dask_cluster.h"
#include "kube/api_client.h"
#include "kubeconfig/environment.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int schedulerApiPort = 8788;
constexpr Seconds longestScaling{90};
constexpr Seconds controllerTime{3};
constexpr auto gatewayItem = "Gateway";

Result<Reply> askGateway(const Run& run, const GatewayStep& step, const std::string& verb, const Json& body) {
    const Endpoint gateway{.server = step.access.url,
                           .proxy = proxyFor(step.access.url, run.environment),
                           .headers = {"Authorization: jupyterhub " + step.access.token}};
    return BlockingHttp().send(
        gateway,
        {.path = fmt::format("/api/v1/clusters/{}.{}/{}", step.cluster.ns, step.cluster.name, verb),
         .method = "POST",
         .body = printJson(body)},
        run.cluster.stop());
}

Result<std::string> readToken(ClusterClient& cluster, const ObjectRef& object) {
    return cluster
        .fetch({fmt::format("/api/v1/namespaces/{}/secrets/{}", percentEncoded(object.ns),
                            percentEncoded(gatewaySecretOf(object)))},
               "get Secret " + gatewaySecretOf(object))
        .and_then([&](const Json& secret) -> Result<std::string> {
            std::string token = QByteArray::fromBase64(textOf(at(secret, "data", "api-token")).c_str()).toStdString();
            if (!fitsHeader(token)) {
                return refuse(fmt::format("Secret {} has no usable api-token.", gatewaySecretOf(object)),
                              "Go through the gateway.");
            }
            return token;
        });
}

/// A reply that never came may have been acted on.
Result<Reply> inDoubtIfLost(Result<Reply> reply) {
    return reply.map_error([](const Error& error) {
        return error.stage == Stage::Connection
                   ? Error{Stage::Unconfirmed, "No answer came, so the cluster may or may not scale. " + error.message,
                           "Check the gateway's address, and look at the cluster before you try again."}
                   : error;
    });
}

Result<Reply> ask(Run& run, const GatewayStep& step, const DaskLayout& layout) {
    const std::string verb = step.count ? "scale" : "adapt";
    Json body = step.count ? Json{{"count", *step.count}}
                           : Json{{"minimum", step.min}, {"maximum", step.max}, {"active", true}};
    if (!step.access.usesSecret) {
        return inDoubtIfLost(askGateway(run, step, verb, body));
    }
    body["op"] = verb;
    // The API server's proxy drops the Authorization header, so this needs a port-forward.
    return readToken(run.cluster, step.cluster).and_then([&](const std::string& token) {
        return run.cluster.forward(*layout.scheduler, schedulerApiPort)
            .and_then([&](const std::unique_ptr<Stream>& stream) {
                return inDoubtIfLost(exchange(*stream, {.path = "/api/comm", .method = "POST", .body = printJson(body)},
                                              {"Host: localhost", "Authorization: token " + token},
                                              run.cluster.stop()));
            });
    });
}

Result<void> checkAnswer(Run& run, const Reply& reply, const DaskLayout& layout) {
    const Json answer = jsonOrNull(reply.body);
    const std::string said = excerpt(textOf(at(answer, reply.isSuccess() ? "msg" : "error")));
    if (reply.status == 401 || reply.status == 403) {
        return refuse(
            fmt::format("The token was not accepted (status {}).", reply.status),
            fmt::format("Only the cluster's owner, {}, may scale it through the gateway.", layout.gateway->user));
    }
    if (reply.status >= 500) {
        return failure(Stage::Unconfirmed,
                       fmt::format("The answer was status {}{}, so the cluster may or may not scale.", reply.status,
                                   said.empty() ? "" : " (" + said + ")"),
                       "Look at the cluster before you try again.");
    }
    if (!reply.isSuccess() || (!reply.body.empty() && !answer.is_object())) {
        return failure(
            Stage::Server,
            fmt::format("The gateway answered with status {}{}.", reply.status, said.empty() ? "" : ": " + said),
            "Check its address.");
    }
    if (at(answer, "ok") == false) {
        run.say(said + ".");
    }
    run.report(gatewayItem, Severity::Good, "Accepted");
    return {};
}

/// A worker that has gone may have crashed instead, so only the scheduler's log says that it was retired.
Result<void> accountFor(Run& run, SchedulerClient& scheduler, const ConnectedWorkers& gone) {
    const std::vector<Removal> removals = scheduler.read().removals;
    std::int64_t lost = 0;
    for (const ConnectedWorker& worker : gone) {
        const auto found = std::ranges::find(removals, worker.address, &Removal::address);
        const Removal removal = found == removals.end() ? Removal() : *found;
        if (removal.lostResults > 0) {
            lost += removal.lostResults.value_or(0);
            run.report(worker.name, Severity::Critical,
                       "Went with " + counted(removal.lostResults.value_or(0), "result"));
        } else if (removal.wasRetired) {
            run.receipt.retired.push_back(worker.name);
            run.report(worker.name, Severity::Good, "Retired by the scheduler");
        } else {
            run.report(worker.name, Severity::Unknown, "Gone; the scheduler's log does not say how");
        }
    }
    if (lost > 0) {
        run.receipt.lostResults = lost;
        return failure(Stage::Scheduler, fmt::format("It reports {} lost.", counted(lost, "result")), "See its log.");
    }
    return {};
}

/// Dask Gateway's controller means to delete the pending pods beyond the count, and leaves some or all of them.
void reportPendingPods(Run& run, const GatewayStep& step, std::int64_t connected) {
    const std::int64_t wanted = std::max<std::int64_t>(step.count.value_or(step.max) - connected, 0);
    const auto deadline = run.clock.now() + controllerTime;
    Result<Strings> pending;
    do {
        pending = readLayout(run.cluster, step.cluster).map(pendingWorkersOf);
    } while (pending && std::ssize(*pending) > wanted && run.clock.now() < deadline &&
             run.pause(std::chrono::milliseconds(500)));
    if (!pending) {
        run.say("Whether pending worker pods remain cannot be seen.");
    } else if (!pending->empty()) {
        std::ranges::for_each(*pending,
                              [&](const auto& name) { run.report(name, Severity::Warning, "Still pending"); });
        run.say(fmt::format("{} remain{}{}.", counted(std::ssize(*pending), "pending worker pod"),
                            pending->size() == 1 ? "s" : "",
                            std::ssize(*pending) > wanted
                                ? ", beyond the count. Such a pod can still make a node start; delete it with kubectl"
                                : ""));
    }
}

Result<void> awaitWorkers(Run& run, const GatewayStep& step, const DaskLayout& layout, const ConnectedWorkers& before) {
    const int most = step.count.value_or(step.max);
    const auto deadline = run.clock.now() + longestScaling;
    SchedulerClient scheduler(run.cluster, layout);
    ConnectedWorkers gone;
    while (run.clock.now() < deadline && run.pause(std::chrono::milliseconds(500))) {
        const auto now = scheduler.identityByHttp();
        if (!now) {
            continue;
        }
        gone = before;
        std::erase_if(gone, [&](const ConnectedWorker& each) {
            return std::ranges::find(now->workers, each.address, &ConnectedWorker::address) != now->workers.end();
        });
        std::ranges::for_each(gone, [&](const auto& each) { run.report(each.name, Severity::Progress, "Gone"); });
        if (std::ssize(now->workers) <= most) {
            run.say(fmt::format("The cluster has {}.", counted(std::ssize(now->workers), "connected worker")));
            reportPendingPods(run, step, std::ssize(now->workers));
            return accountFor(run, scheduler, gone);
        }
    }
    if (auto accounted = accountFor(run, scheduler, gone); !accounted) {
        return accounted;
    }
    return failure(Stage::Unconfirmed,
                   fmt::format("The request was accepted, but more than {} still connected.",
                               counted(most, "worker") + (most == 1 ? " is" : " are")),
                   "The scheduler keeps a worker whose results it cannot move.");
}

} // namespace

std::string gatewaySecretOf(const ObjectRef& cluster) {
    return "dask-credentials-" + cluster.name;
}

bool fitsHeader(std::string_view token) {
    return !token.empty() && std::ranges::all_of(token, [](unsigned char c) { return c > ' ' && c < 0x7F; });
}

Strings pendingWorkersOf(const DaskLayout& layout) {
    Strings names;
    for (const WorkerUnit& unit : layout.units) {
        if (unit.pod() && !unit.pod()->deleting && !unit.hasStarted()) {
            names.push_back(unit.name);
        }
    }
    return names;
}

Result<Identity> readGatewayWorkers(ClusterClient& cluster, const DaskLayout& layout) {
    if (!layout.hasRunningScheduler()) {
        return refuse("The cluster's scheduler is not running.", "Wait for it.");
    }
    return SchedulerClient(cluster, layout).identityByHttp();
}

Result<WorkInFlight> workBeyond(SchedulerClient& scheduler, const ConnectedWorkers& workers, int keep) {
    return std::ssize(workers) > keep ? workOverHttp(scheduler, workers, workers, std::ssize(workers) - keep)
                                      : WorkInFlight();
}

// A gateway has no dry run.
Result<void> dryRun(ClusterClient& cluster, const GatewayStep& step, const Environment& /*environment*/) {
    return readLayout(cluster, step.cluster).and_then([&](const DaskLayout& layout) -> Result<void> {
        if (const int size = layout.gateway->replicas; size > std::max(step.size, step.count.value_or(step.max))) {
            return outgrown(fmt::format("The cluster has gained {}", counted(size - step.size, "worker")));
        }
        if (!layout.hasRunningScheduler() || (step.count && layout.gateway->replicas != step.size)) {
            return refuse("The cluster has changed since the plan was made.", "Look at the new plan, and try again.");
        }
        return step.access.usesSecret ? cluster.forward(*layout.scheduler, schedulerApiPort).map([](const auto&) {})
                                      : Result<void>();
    });
}

Result<void> awaitTurn(Run& run, const GatewayStep& step) {
    const int keep = step.count.value_or(step.max);
    return readLayout(run.cluster, step.cluster).and_then([&](const DaskLayout& layout) -> Result<void> {
        if (step.consent.waives(Consent::restart) || !layout.hasRunningScheduler() || keep >= step.size) {
            return {};
        }
        SchedulerClient scheduler(run.cluster, layout, run.cancel);
        return awaitLull(run, [&] {
            return scheduler.identityByHttp().and_then(
                [&](const Identity& identity) { return workBeyond(scheduler, identity.workers, keep); });
        });
    });
}

Result<void> perform(Run& run, const GatewayStep& step) {
    return readLayout(run.cluster, step.cluster).and_then([&](const DaskLayout& layout) {
        const auto before = readGatewayWorkers(run.cluster, layout);
        if (!layout.hasRunningScheduler()) {
            return before.map([](const Identity&) {});
        }
        return ask(run, step, layout)
            .and_then([&](const Reply& reply) { return checkAnswer(run, reply, layout); })
            .and_then([&]() -> Result<void> {
                if (!before) {
                    return failure(Stage::Unconfirmed, "The request was accepted, but the workers cannot be seen.", "");
                }
                return awaitWorkers(run, step, layout, before->workers);
            });
    });
}

} // namespace headroom
