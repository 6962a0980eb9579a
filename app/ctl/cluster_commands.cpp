#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "diagnosis/what_if.h"
#include "present/node_output.h"
#include "present/text_output.h"
#include "present/worker_output.h"

namespace headroom {
namespace {

int answer(const Invocation& call, const Analysis& analysis, const std::function<Json()>& json,
           const std::function<std::string()>& text) {
    printAnswer(call, json, text, analysis.gaps);
    return exitDone;
}

Result<int> listGroups(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        if (const Source& nodes = analysis.snapshot().source(Kind::Node); !nodes.isKnown() && analysis.groups.empty()) {
            return cannotSee(nodes);
        }
        return answer(call, analysis, [&] { return groupsJson(analysis); }, [&] { return groupsText(analysis); });
    });
}

Result<int> listNodes(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        if (const Source& nodes = analysis.snapshot().source(Kind::Node); !nodes.isKnown()) {
            return cannotSee(nodes);
        }
        return answer(call, analysis, [&] { return nodesJson(analysis); }, [&] { return nodesText(analysis); });
    });
}

Result<int> listGpus(const Invocation& call) {
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        if (const Source& nodes = analysis.snapshot().source(Kind::Node); !nodes.isKnown()) {
            return cannotSee(nodes);
        }
        return answer(
            call, analysis, [&] { return gpusJson(analysis, call.source.ns); }, [&] { return gpusText(analysis); });
    });
}

Result<int> listPending(const Invocation& call) {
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

Result<int> judgeFit(const Invocation& call) {
    if (!call.has("filename")) {
        return failure(Stage::Usage, "fit needs a pod or workload to judge.",
                       "Name its file with -f FILE, or -f - for standard input.");
    }
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        std::vector<Trial> trials;
        for (const std::string& file : call.values("filename")) {
            const auto manifests = readManifestFile(file, opened.defaultNamespace);
            if (!manifests) {
                return tl::make_unexpected(manifests.error());
            }
            for (const Manifest& manifest : *manifests) {
                const Pod pod = admit(manifest.pod, analysis.snapshot());
                trials.push_back(
                    {{manifest.kind, pod, manifest.replicas}, whatIf(analysis.model, pod, manifest.replicas)});
            }
        }
        answer(call, analysis, [&] { return fitJson(analysis, trials); }, [&] { return fitText(trials); });
        return std::ranges::any_of(trials, [](const Trial& each) { return each.diagnosis.outlook < Outlook::Unknown; })
                   ? exitCannotRun
                   : exitDone;
    });
}

Result<int> listWorkers(const Invocation& call) {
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

} // namespace

Subcommands clusterCommands() {
    return {
        {"groups", listGroups, "List node groups, with their bounds and use.", "groups --groups nebari-config.yaml"},
        {"nodes", listNodes, "List nodes, with their requests and why each is still up.", "nodes --context prod"},
        {"gpus", listGpus, "List GPUs by group and resource.", "gpus -o json"},
        {"pending", listPending, "Say why each pending pod is waiting, and what fixes it.", "pending -n hub"},
        {"fit",
         judgeFit,
         "Say where the pods or workloads in a file would land.",
         "fit -f job.yaml",
         {{"-f,--filename", "FILE", "The manifests to judge, or - for standard input. May be repeated."}}},
        {"workers", listWorkers, "List Dask clusters with their workers, and HorizontalPodAutoscalers.",
         "workers -n dask"}};
}

} // namespace headroom
