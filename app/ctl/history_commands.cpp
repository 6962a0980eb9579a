#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "present/action_output.h"
#include "present/namespace_filter.h"
#include "present/worker_output.h"

namespace headroom {
namespace {

Json withDamage(Json answer, const Result<void>& whole) {
    answer["unseen"] = whole ? Strings() : Strings{whole.error().message};
    return answer;
}

/// Whether its subjects are named "namespace/name", as Dask clusters and HorizontalPodAutoscalers are.
bool isNamespaced(Metric metric) {
    switch (metric) {
    case Metric::Nodes:
    case Metric::MinNodes:
    case Metric::MaxNodes:
    case Metric::GpusRequested:
    case Metric::GpusHealthy:
    case Metric::Users:
    case Metric::FailedStarts:
    case Metric::ClusterGpus:
    case Metric::CentsPerHour:
    case Metric::PendingPods: return false;
    case Metric::DesiredWorkers:
    case Metric::Workers:
    case Metric::MinWorkers:
    case Metric::MaxWorkers:
    case Metric::RunningTasks:
    case Metric::WaitingTasks:
    case Metric::Replicas:
    case Metric::DesiredReplicas:
    case Metric::MinReplicas:
    case Metric::MaxReplicas: break;
    }
    return true;
}

Result<int> showHistory(const Invocation& call) {
    const auto since = call.duration("since", std::chrono::days(1));
    return since.and_then([&](Seconds) { return storedContext(call.source); })
        .and_then([&](const Context& context) -> Result<int> {
            auto timelines = SampleStore(databaseOf(context)).readAll(currentTime() - *since);
            auto events = DaskEventStore(databaseOf(context)).read("", currentTime() - *since);
            if (!timelines || !events) {
                return tl::make_unexpected(timelines ? events.error() : timelines.error());
            }
            const auto isLeftOut = [&](const std::string& subject, bool hasNamespace) {
                if (!hasNamespace) {
                    return call.has("cluster") || (call.has("group") && before(subject, "|") != call.value("group"));
                }
                return call.has("group") || (!call.source.ns.empty() && before(subject, "/") != call.source.ns) ||
                       (call.has("cluster") && after(subject, "/") != call.value("cluster"));
            };
            std::erase_if(*timelines, [&](const auto& each) {
                return isLeftOut(each.first.subject, isNamespaced(each.first.metric));
            });
            std::erase_if(*events, [&](const DaskEvent& event) { return isLeftOut(event.subject, true); });
            const auto whole = SampleStore(databaseOf(context)).checkWhole(currentTime() - *since);
            printAnswer(
                call, [&] { return withDamage(historyJson(context.name, *timelines, *events), whole); },
                [&] {
                    return whole || !timelines->empty() || !events->empty() ? historyText(*timelines, *events) : "";
                });
            return whole.map([] { return exitDone; });
        });
}

Result<int> showLog(const Invocation& call) {
    return storedContext(call.source).and_then([&](const Context& context) {
        const ActionLog log(databaseOf(context));
        return log.read().and_then([&](LoggedActions actions) {
            std::erase_if(actions, [&](const LoggedAction& each) { return !passesFilter(each.ns, call.source.ns); });
            const auto whole = log.checkWhole();
            printAnswer(
                call, [&] { return withDamage(logJson(context.name, actions), whole); },
                [&] { return whole || !actions.empty() ? logText(actions) : ""; });
            return whole.map([] { return exitDone; });
        });
    });
}

} // namespace

Subcommands historyCommands() {
    return {{"history",
             showHistory,
             "Show the recorded counts of nodes, GPUs, pending pods and workers.",
             "history --group gpu --since 7d",
             {{"--since", "TIME", "How far back to go, as in 90s, 10m, 6h or 7d. The default is 24h."},
              {"--cluster", "NAME", "Show only this Dask cluster."},
              {"--group", "NAME", "Show only this node group."}}},
            {"log", showLog, "Show the actions taken on this cluster.", "log --context prod"}};
}

} // namespace headroom
