#include "actions/gateway/gateway_plan.h"

#include "actions/dask_cluster.h"
#include "actions/gateway/scaling.h"
#include "actions/retire/selection.h"

#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto goAheadUnseen = "Go ahead unseen, and let any work in flight start again";

Result<void> checkAccess(const GatewayAccess& access) {
    if (access.usesSecret) {
        return {};
    }
    if (access.url.empty() || access.token.empty()) {
        return refuse("A Gateway cluster is scaled through its gateway, which obeys only the cluster's owner.",
                      "Give the gateway's address (--gateway-url) and the owner's JupyterHub token "
                      "(JUPYTERHUB_API_TOKEN), or choose to use the cluster's Secret (--use-secret).");
    }
    const QUrl url(QString::fromStdString(access.url));
    const bool isLoopback = url.host() == u"localhost" || url.host() == u"127.0.0.1" || url.host() == u"::1";
    if (url.host().isEmpty() || (url.scheme() != u"https" && (url.scheme() != u"http" || !isLoopback)) ||
        !url.userInfo().isEmpty()) {
        return failure(Stage::Usage, "The gateway's address must start with https://, or be on this computer.",
                       "It looks like https://hub.example.org/services/dask-gateway.");
    }
    if (url.hasQuery()) {
        return failure(Stage::Usage, "The gateway's address has a query, which would be logged.",
                       "Leave out all from the ? on.");
    }
    return fitsHeader(access.token)
               ? Result<void>()
               : failure(Stage::Usage, "The token holds a space or a control character.", "Copy it again.");
}

void addStep(Plan& plan, const DaskLayout& layout, GatewayStep step) {
    plan.note(Severity::Neutral, "The scheduler chooses the workers, idle ones first, and moves their results.");
    if (const Strings pending = pendingWorkersOf(layout); !pending.empty()) {
        plan.note(Severity::Warning, fmt::format("The gateway may leave the {} that it has.",
                                                 counted(std::ssize(pending), "pending worker pod")));
    }
    std::string description = "Ask the gateway at " + step.access.url;
    if (step.access.usesSecret) {
        plan.rights.push_back({"get", "", "secrets", step.cluster.ns, gatewaySecretOf(step.cluster)});
        plan.note(
            Severity::Warning,
            fmt::format("This reads the cluster's Secret, and skips the gateway's check that you are its owner, {}.",
                        layout.gateway->user));
        description =
            "Ask the scheduler through a port-forward, with the token in Secret " + gatewaySecretOf(step.cluster);
    }
    plan.steps.push_back({std::move(description), std::move(step)});
}

void guardResources(Plan& plan, const Result<Identity>& identity, std::int64_t leaving, const Consent& consent) {
    const ConnectedWorkers last = identity ? scarce(identity->workers, leaving) : ConnectedWorkers();
    if (identity && last.empty()) {
        return;
    }
    const std::string resources = identity ? resourcesText(last) : "a resource such as a GPU";
    if (!identity) {
        plan.note(Severity::Unknown, "The workers' resources cannot be seen. " + identity.error().message);
    }
    if (!plan.offer(consent, "resources", "Let the scheduler take the last worker with " + resources)) {
        plan.refusal =
            refuse(fmt::format("No worker may be left that offers {}, so tasks that ask for it would wait.", resources),
                   "Keep one, or go ahead all the same (--force).")
                .value();
    }
}

/// Judges the workers that the scheduler is likeliest to choose: those that hold least.
Result<void> addRisks(Plan& plan, ClusterClient& cluster, const DaskLayout& layout, int keep, const Consent& consent) {
    const auto identity = readGatewayWorkers(cluster, layout);
    if (!layout.hasRunningScheduler()) {
        return identity.map([](const Identity&) {});
    }
    if (!identity) {
        plan.note(Severity::Unknown, "What the workers hold cannot be seen. " + identity.error().message);
        if (keep < layout.gateway->replicas && !plan.offer(consent, Consent::restart, goAheadUnseen)) {
            plan.refusal = refuse("Headroom cannot see whether this would restart running tasks.",
                                  "Allow this account get on services/proxy, or accept that (--allow-restart).")
                               .value();
        }
        return {};
    }
    SchedulerClient scheduler(cluster, layout);
    if (const auto work = workBeyond(scheduler, identity->workers, keep)) {
        describeWait(plan, *work, consent);
    } else {
        plan.note(Severity::Unknown, "The work in flight cannot be seen. " + work.error().message);
        plan.offer(consent, Consent::restart, goAheadUnseen);
    }
    ConnectedWorkers workers = identity->workers;
    std::ranges::stable_sort(workers, {},
                             [](const ConnectedWorker& each) { return each.resultBytes.value_or(each.results); });
    Strings chosen;
    for (std::ptrdiff_t index = 0; index < std::ssize(workers) - keep; ++index) {
        chosen.push_back(workers[index].name);
    }
    guardResources(plan, chosen.empty() ? identity : withResources(scheduler, *identity), std::ssize(chosen), consent);
    return checkSafety(chosen, layout, workers, consent.allowsSpill).map([&] {
        if (const Appraisal moving = appraise(chosen, layout, workers); moving.results > 0) {
            plan.note(moving.fits() ? Severity::Good : Severity::Warning,
                      fmt::format("About {} will move to {}{}.", counted(moving.results, "result"),
                                  counted(moving.survivors, "other worker"),
                                  moving.fits() ? ", with room for them" : ", and spill to disk"));
        }
    });
}

} // namespace

Result<void> addGatewayScale(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const RetireRequest& request) {
    const int size = layout.gateway->replicas;
    if (!request.count) {
        return refuse("A Gateway cluster's scheduler chooses which workers go.", "Give a count instead.");
    }
    if (*request.count > size) {
        return refuse(fmt::format("The cluster asks for only {}.", counted(size, "worker")), "Retire fewer.");
    }
    const int count = size - *request.count;
    return addRisks(plan, cluster, layout, count, request.consent)
        .and_then([&] { return checkAccess(request.gateway); })
        .map([&] {
            plan.change("Workers", std::to_string(size), std::to_string(count));
            plan.note(Severity::Neutral,
                      "If the cluster is adaptive, this turns that off, so nothing adds workers again.");
            addStep(plan, layout, {refTo(layout), request.gateway, count, 0, 0, size, request.consent});
        });
}

Result<void> addGatewayAdapt(Plan& plan, ClusterClient& cluster, const DaskLayout& layout,
                             const BoundsRequest& request) {
    if (!request.min || !request.max) {
        return failure(Stage::Usage, "A Gateway cluster's present bounds cannot be read.",
                       "Give both a minimum and a maximum.");
    }
    if (const auto most = layout.gateway->maxWorkers; most && request.max > most) {
        return refuse(
            fmt::format("The gateway allows this cluster {} (cluster_max_workers).", counted(*most, "worker")),
            "Choose a lower maximum.");
    }
    return addRisks(plan, cluster, layout, *request.max, request.consent)
        .and_then([&] { return checkAccess(request.gateway); })
        .map([&] {
            plan.change("Minimum", "unknown", std::to_string(*request.min));
            plan.change("Maximum", "unknown", std::to_string(*request.max));
            const int size = layout.gateway->replicas;
            plan.change("Workers", std::to_string(size), std::to_string(std::min(size, *request.max)));
            plan.note(Severity::Neutral,
                      "This makes the cluster adaptive. Its earlier bounds cannot be read, so it cannot be reverted.");
            addStep(plan, layout,
                    {refTo(layout), request.gateway, std::nullopt, *request.min, *request.max, size, request.consent});
        });
}

} // namespace headroom
