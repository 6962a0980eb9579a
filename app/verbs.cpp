#include "verbs.h"

#include "diagnosis/what_if.h"
#include "engine/analyst.h"
#include "formats/text_file.h"
#include "history/database.h"
#include "kube/dump.h"
#include "kube/live_cluster.h"
#include "kube/snapshot_writer.h"
#include "kubeconfig/environment.h"
#include "report/text_output.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <unistd.h>

namespace headroom {
namespace {

struct Reading {
    std::shared_ptr<const ClusterSnapshot> snapshot;
    std::optional<Context> context; ///< Absent for a dump.
};

struct Opened {
    std::shared_ptr<const Analysis> analysis;
    std::string defaultNamespace;
};

void warn(std::string_view text) {
    printTo(stderr, forTerminal(fmt::format("headroomctl: {}\n", text)));
}

void warnOfIdleFlags(const SourceOptions& source, const Analysis& analysis) {
    const bool knowsNamespaces = analysis.snapshot().source(Kind::Namespace).state == SourceState::Live;
    if (!source.ns.empty() && knowsNamespaces && !includes(analysis.namespaces, source.ns)) {
        warn(fmt::format("There is no namespace \"{}\".", source.ns));
    }
    if (!source.groupLabel.empty() && std::ranges::none_of(analysis.groups, [](const GroupSummary& each) {
            return each.group->provider == Provider::Custom;
        })) {
        warn(fmt::format("--group-label changes nothing: no node outside the platform's own groups has {}.",
                         source.groupLabel));
    }
}

Result<Reading> read(const SourceOptions& source, const ObjectTap& tap = {}) {
    const auto share = [](ClusterSnapshot snapshot) {
        return std::make_shared<const ClusterSnapshot>(std::move(snapshot));
    };
    if (!source.dumps.empty()) {
        return readDump(source.dumps, tap).map([&](ClusterSnapshot snapshot) {
            return Reading{share(std::move(snapshot))};
        });
    }
    const Environment environment = processEnvironment();
    const auto files = KubeconfigFiles::choose(source.kubeconfig, environment);
    return Kubeconfig::load(files).select(source.context).and_then([&](const Context& context) {
        if (context.cluster.insecure) {
            warn("Warning: this context sets insecure-skip-tls-verify, so the server's identity is not checked.");
        }
        return readCluster({files,
                            context,
                            {.environment = environment, .hasTerminal = isatty(STDIN_FILENO) == 1},
                            {.fallbackNamespace = source.ns, .tap = tap}})
            .map([&](ClusterSnapshot snapshot) { return Reading{share(std::move(snapshot)), context}; });
    });
}

Result<Opened> open(const SourceOptions& source) {
    return source.readGroups().and_then([&](const GroupTemplates& groups) {
        return read(source).map([&](const Reading& reading) {
            const std::optional<Context>& context = reading.context;
            Analyst analyst(context ? databasePath(dataFolder(), context->cluster.server, context->name) : "", groups,
                            source.groupLabel);
            Opened opened{analyst.analyse(reading.snapshot), source.ns.empty() && context ? context->ns : source.ns};
            std::ranges::for_each(analyst.takeNotices(), warn);
            warnOfIdleFlags(source, *opened.analysis);
            return opened;
        });
    });
}

/// An empty list would pass for "there are none".
Result<int> cannotSee(const Source& source) {
    return tl::make_unexpected(
        source.error.value_or(Error{Stage::Forbidden, fmt::format("When the snapshot was taken, {}.", source.gap()),
                                    "Take it with an account that may."}));
}

int answer(const Invocation& call, const Analysis& analysis, const std::function<Json()>& json,
           const std::function<std::string()>& text) {
    printTo(stdout, call.json ? printJson(json(), 2) + "\n" : forTerminal(text()));
    for (const std::string& gap : call.json ? Strings() : analysis.gaps) {
        warn(gap);
    }
    return exitDone;
}

} // namespace

Result<int> verb::contexts(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump has no contexts.", "Leave out --from.");
    }
    const auto config = Kubeconfig::load(KubeconfigFiles::choose(call.source.kubeconfig, processEnvironment()));
    if (config.contexts.empty() && !config.faults.empty()) {
        return tl::make_unexpected(config.faults.front());
    }
    std::ranges::for_each(config.faults, [](const Error& fault) { warn(fault.describe()); });
    const std::string& current = call.source.context.empty() ? config.currentContext : call.source.context;
    if (!current.empty() && std::ranges::find(config.contexts, current, &Context::name) == config.contexts.end()) {
        warn(fmt::format("There is no context \"{}\".", current));
    }
    printTo(stdout, call.json ? printJson(contextsJson(config, current), 2) + "\n"
                              : forTerminal(contextsText(config, current)));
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
    if (call.manifests.empty()) {
        return failure(Stage::Usage, "fit needs a pod or workload to judge.",
                       "Name its file with -f FILE, or -f - for standard input.");
    }
    return open(call.source).and_then([&](const Opened& opened) -> Result<int> {
        const Analysis& analysis = *opened.analysis;
        std::vector<Trial> trials;
        for (const std::string& file : call.manifests) {
            const auto manifests =
                readTextFile(file == "-" ? "/dev/stdin" : file).and_then([&](const std::string& text) {
                    return readManifests(text, file,
                                         opened.defaultNamespace.empty() ? "default" : opened.defaultNamespace);
                });
            if (!manifests) {
                return tl::make_unexpected(manifests.error());
            }
            for (const Manifest& manifest : *manifests) {
                const Pod pod = admit(manifest.pod, analysis.snapshot());
                trials.push_back({{manifest.kind, pod}, whatIf(analysis.survey, pod)});
            }
        }
        answer(call, analysis, [&] { return fitJson(analysis, trials); }, [&] { return fitText(trials); });
        return std::ranges::any_of(trials, [](const Trial& each) { return each.diagnosis.outlook < Outlook::Unknown; })
                   ? exitCannotRun
                   : exitDone;
    });
}

Result<int> verb::snapshot(const Invocation& call) {
    if (call.outputFile.empty()) {
        return failure(Stage::Usage, "snapshot needs a file to write.",
                       "Name it with --output FILE, or --output - for standard output.");
    }
    const QFileInfo output(QString::fromStdString(call.outputFile));
    for (const std::string& path : KubeconfigFiles::choose(call.source.kubeconfig, processEnvironment()).paths) {
        if (output.exists() && output == QFileInfo(QString::fromStdString(path))) {
            return failure(Stage::Usage, call.outputFile + " is your kubeconfig.", "Name another file with --output.");
        }
    }
    SnapshotWriter writer;
    return read(call.source, writer.tap()).and_then([&](const Reading& reading) -> Result<int> {
        const std::string text = writer.text(*reading.snapshot);
        if (call.outputFile == "-") {
            printTo(stdout, text);
            return exitDone;
        }
        return writeTextFile(call.outputFile, text, true).map([&] {
            const Analysis analysis(reading.snapshot, {});
            return answer(
                call, analysis, [&] { return snapshotJson(analysis, call.outputFile); },
                [&] { return snapshotText(analysis, call.outputFile); });
        });
    });
}

} // namespace headroom
