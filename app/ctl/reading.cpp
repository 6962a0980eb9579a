#include "ctl/reading.h"

#include "ctl/stored_settings.h"
#include "ctl/terminal.h"
#include "formats/text_file.h"
#include "history/database.h"
#include "kube/dump.h"
#include "kubeconfig/environment.h"

#include <fmt/format.h>

#include <unistd.h>

namespace headroom {
namespace {

KubeconfigFiles filesOf(const SourceOptions& source) {
    return KubeconfigFiles::choose(source.kubeconfig, processEnvironment());
}

ExecOptions execOptions() {
    // Its copies share what the login plugin gives, so that runs once.
    static const ExecOptions options{.environment = processEnvironment(), .hasTerminal = isatty(STDIN_FILENO) == 1};
    return options;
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

} // namespace

Kubeconfig loadKubeconfig(const SourceOptions& source) {
    return Kubeconfig::load(filesOf(source));
}

Result<Context> chooseContext(const SourceOptions& source) {
    return loadKubeconfig(source).select(source.context);
}

Result<SessionOptions> optionsOf(const SourceOptions& source, const ObjectTap& tap) {
    return source.readViewOptions().and_then([&](const ViewOptions& flags) -> Result<SessionOptions> {
        if (!source.dumps.empty()) {
            return SessionOptions{.readDump = [paths = source.dumps, tap] { return readDump(paths, tap); },
                                  .view = mergeOptions(flags, storedSettings(), "")};
        }
        return chooseContext(source).map([&](const Context& context) {
            if (context.cluster.insecure) {
                warn("Warning: this context sets insecure-skip-tls-verify, so the server's identity is not checked.");
            }
            return SessionOptions{
                .live =
                    LiveOptions{filesOf(source), context, execOptions(), {.fallbackNamespace = source.ns, .tap = tap}},
                .dataFolder = dataFolder(),
                .view = mergeOptions(flags, storedSettings(), context.id())};
        });
    });
}

Result<Opened> open(const SourceOptions& source) {
    return optionsOf(source).and_then([&](const SessionOptions& options) {
        return readAnalysis(options, warn).map([&](const std::shared_ptr<const Analysis>& analysis) {
            warnOfIdleFlags(source, *analysis);
            return Opened{options, analysis, defaultNamespaceOf(source, options)};
        });
    });
}

Result<std::shared_ptr<const ClusterView>> openView(const SourceOptions& source, const SessionOptions& options,
                                                    Extras extras) {
    return readView(options, warn, extras).map([&](std::shared_ptr<const ClusterView> view) {
        warnOfIdleFlags(source, *view->analysis);
        return view;
    });
}

Result<std::vector<Manifest>> readManifestFile(const std::string& file, const std::string& ns) {
    return readTextFile(file == "-" ? "/dev/stdin" : file).and_then([&](const std::string& text) {
        return readManifests(text, file, ns);
    });
}

std::string defaultNamespaceOf(const SourceOptions& source, const SessionOptions& options) {
    const std::string& ns = source.ns.empty() && options.live ? options.live->context.ns : source.ns;
    return ns.empty() ? "default" : ns;
}

Result<int> cannotSee(const Source& source) {
    return tl::make_unexpected(
        source.error.value_or(Error{Stage::Forbidden, fmt::format("When the snapshot was taken, {}.", source.gap()),
                                    "Take it with an account that may."}));
}

Result<Context> storedContext(const SourceOptions& source) {
    return source.dumps.empty() ? chooseContext(source)
                                : failure(Stage::Usage, "A dump has no history or action log.", "Leave out --from.");
}

std::string databaseOf(const Context& context) {
    return databasePath(dataFolder(), context.cluster.server, context.name);
}

} // namespace headroom
