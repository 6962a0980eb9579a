#include "verbs.h"

#include "analysis/dask/dask_alerts.h"
#include "diagnosis/what_if.h"
#include "formats/text_file.h"
#include "history/database.h"
#include "kubeconfig/environment.h"
#include "present/action_output.h"
#include "present/text_output.h"
#include "present/worker_output.h"
#include "reading.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// For what is stored on this computer, and so needs no connection.
Result<Context> storedContext(const SourceOptions& source) {
    return source.dumps.empty() ? chooseContext(source)
                                : failure(Stage::Usage, "A dump has no history or action log.", "Leave out --from.");
}

std::string databaseOf(const Context& context) {
    return databasePath(dataFolder(), context.cluster.server, context.name);
}

Json withDamage(Json answer, const Result<void>& whole) {
    answer["unseen"] = whole ? Strings() : Strings{whole.error().message};
    return answer;
}

int answer(const Invocation& call, const Analysis& analysis, const std::function<Json()>& json,
           const std::function<std::string()>& text) {
    call.print(json, text, analysis.gaps);
    return exitDone;
}

} // namespace

Result<int> verb::contexts(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump has no contexts.", "Leave out --from.");
    }
    const auto config = loadKubeconfig(call.source);
    if (config.contexts.empty() && !config.faults.empty()) {
        return tl::make_unexpected(config.faults.front());
    }
    std::ranges::for_each(config.faults, [](const Error& fault) { warn(fault.describe()); });
    const std::string& current = call.source.context.empty() ? config.currentContext : call.source.context;
    if (!current.empty() && std::ranges::find(config.contexts, current, &Context::name) == config.contexts.end()) {
        warn(fmt::format("There is no context \"{}\".", current));
    }
    call.print([&] { return contextsJson(config, current); }, [&] { return contextsText(config, current); });
    return exitDone;
}

Result<int> verb::groups(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        if (const Source& nodes = analysis.snapshot().source(Kind::Node); !nodes.isKnown() && analysis.groups.empty()) {
            return cannotSee(nodes);
        }
        return answer(call, analysis, [&] { return groupsJson(analysis); }, [&] { return groupsText(analysis); });
    });
}

Result<int> verb::gpus(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        if (const Source& nodes = analysis.snapshot().source(Kind::Node); !nodes.isKnown()) {
            return cannotSee(nodes);
        }
        return answer(
            call, analysis, [&] { return gpusJson(analysis, call.source.ns); }, [&] { return gpusText(analysis); });
    });
}

Result<int> verb::pending(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        const std::string& ns = call.source.ns;
        if (const Source& pods = analysis.snapshot().source(Kind::Pod);
            ns.empty() ? !pods.isKnown() : !pods.covers(ns)) {
            return cannotSee(pods);
        }
        return answer(
            call, analysis, [&] { return pendingJson(analysis, ns); }, [&] { return pendingText(analysis, ns); });
    });
}

Result<int> verb::fit(const Invocation& call) {
    if (!call.has("filename")) {
        return failure(Stage::Usage, "fit needs a pod or workload to judge.",
                       "Name its file with -f FILE, or -f - for standard input.");
    }
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        std::vector<Trial> trials;
        for (const std::string& file : call.values("filename")) {
            const auto manifests =
                readTextFile(file == "-" ? "/dev/stdin" : file).and_then([&](const std::string& text) {
                    return readManifests(text, file, opened.defaultNamespace);
                });
            if (!manifests) {
                return tl::make_unexpected(manifests.error());
            }
            for (const Manifest& manifest : *manifests) {
                const Pod pod = admit(manifest.pod, analysis.snapshot());
                trials.push_back({{manifest.kind, pod}, whatIf(analysis.model, pod)});
            }
        }
        answer(call, analysis, [&] { return fitJson(analysis, trials); }, [&] { return fitText(trials); });
        return std::ranges::any_of(trials, [](const Trial& each) { return each.diagnosis.outlook < Outlook::Unknown; })
                   ? exitCannotRun
                   : exitDone;
    });
}

Result<int> verb::workers(const Invocation& call) {
    return optionsOf(call.source)
        .and_then([&](const SessionOptions& options) { return openView(call.source, options, {.schedulers = true}); })
        .and_then([&](const std::shared_ptr<const ClusterView>& view) -> Result<int> {
            const Analysis& analysis = *view->analysis;
            for (const Kind kind : {Kind::OperatorCluster, Kind::GatewayCluster}) {
                if (const Source& source = analysis.snapshot().source(kind);
                    !source.isKnown() && analysis.dask.empty()) {
                    return cannotSee(source);
                }
            }
            return answer(
                call, analysis, [&] { return workersJson(*view, call.source.ns); },
                [&] { return workersText(*view, call.source.ns); });
        });
}

Result<int> verb::history(const Invocation& call) {
    const auto since = call.duration("since", std::chrono::days(1));
    return since.and_then([&](Seconds) { return storedContext(call.source); })
        .and_then([&](const Context& context) -> Result<int> {
            auto timelines = SampleStore(databaseOf(context)).readAll(currentTime() - *since);
            auto events = DaskEventStore(databaseOf(context)).read("", currentTime() - *since);
            if (!timelines || !events) {
                return tl::make_unexpected(timelines ? events.error() : timelines.error());
            }
            const auto isLeftOut = [&](const std::string& subject, bool isNamespaced) {
                if (!isNamespaced) {
                    return call.has("cluster") || (call.has("group") && before(subject, "|") != call.value("group"));
                }
                return call.has("group") || (!call.source.ns.empty() && before(subject, "/") != call.source.ns) ||
                       (call.has("cluster") && after(subject, "/") != call.value("cluster"));
            };
            std::erase_if(*timelines, [&](const auto& each) {
                return isLeftOut(each.first.subject, each.first.metric > Metric::PendingPods);
            });
            std::erase_if(*events, [&](const DaskEvent& event) { return isLeftOut(event.subject, true); });
            const auto whole = SampleStore(databaseOf(context)).checkWhole(currentTime() - *since);
            call.print([&] { return withDamage(historyJson(context.name, *timelines, *events), whole); },
                       [&] {
                           return whole || !timelines->empty() || !events->empty() ? historyText(*timelines, *events)
                                                                                   : "";
                       });
            return whole.map([] { return exitDone; });
        });
}

Result<int> verb::log(const Invocation& call) {
    return storedContext(call.source).and_then([&](const Context& context) {
        const ActionLog log(databaseOf(context));
        return log.read().and_then([&](const LoggedActions& actions) {
            const auto whole = log.checkWhole();
            call.print([&] { return withDamage(logJson(context.name, actions), whole); },
                       [&] { return whole || !actions.empty() ? logText(actions) : ""; });
            return whole.map([] { return exitDone; });
        });
    });
}

} // namespace headroom
