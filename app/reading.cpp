#include "reading.h"

#include "analysis/analyzer.h"
#include "history/database.h"
#include "kube/dump.h"
#include "kube/live_cluster.h"
#include "kubeconfig/environment.h"
#include "present/text_output.h"
#include "session/scheduler_watch.h"

#include <QEventLoop>

#include <fmt/format.h>

#include <thread>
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

Result<Context> chooseContext(const SourceOptions& source) {
    return Kubeconfig::load(filesOf(source)).select(source.context);
}

std::string databaseOf(const Context& context) {
    return databasePath(dataFolder(), context.cluster.server, context.name);
}

Result<Reading> read(const SourceOptions& source, const ObjectTap& tap) {
    const auto share = [](ClusterSnapshot snapshot) {
        return std::make_shared<const ClusterSnapshot>(std::move(snapshot));
    };
    if (!source.dumps.empty()) {
        return readDump(source.dumps, tap).map([&](ClusterSnapshot snapshot) {
            return Reading{share(std::move(snapshot))};
        });
    }
    return chooseContext(source).and_then([&](const Context& context) {
        if (context.cluster.insecure) {
            warn("Warning: this context sets insecure-skip-tls-verify, so the server's identity is not checked.");
        }
        return readCluster({filesOf(source), context, execOptions(), {.fallbackNamespace = source.ns, .tap = tap}})
            .map([&](ClusterSnapshot snapshot) { return Reading{share(std::move(snapshot)), context}; });
    });
}

Result<Opened> open(const SourceOptions& source, const ObjectTap& tap) {
    return source.readGroups().and_then([&](const GroupTemplates& groups) {
        return read(source, tap).map([&](const Reading& reading) {
            const std::optional<Context>& context = reading.context;
            const std::string database = context ? databaseOf(*context) : "";
            const std::string ns = source.ns.empty() && context ? context->ns : source.ns;
            Analyzer analyzer(database, groups, source.groupLabel);
            Opened opened{analyzer.analyse(reading.snapshot), context, ns.empty() ? "default" : ns, database};
            std::ranges::for_each(analyzer.takeNotices(), warn);
            warnOfIdleFlags(source, *opened.analysis);
            return opened;
        });
    });
}

void withCredentials(const SourceOptions& source, const std::optional<Context>& context,
                     const std::function<void(const Credentials&)>& work) {
    if (!context) {
        work(credentialsOfDump());
        return;
    }
    Login login(filesOf(source), *context, execOptions());
    QEventLoop loop;
    // A QThread outlives wait() by a moment, and would race OpenSSL's clean-up at exit.
    const std::jthread thread([&, credentials = credentialsOf(login)] {
        work(credentials);
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });
    loop.exec();
}

SchedulerReadings askSchedulers(const SourceOptions& source, const std::optional<Context>& context,
                                const ClusterSnapshot& snapshot) {
    SchedulerReadings readings = snapshot.schedulers;
    if (context) {
        withCredentials(source, context, [&](const Credentials& credentials) {
            readings = readSchedulers(credentials, findDaskClusters(snapshot));
        });
    }
    return readings;
}

void warn(std::string_view text) {
    printTo(stderr, forTerminal(fmt::format("headroomctl: {}\n", text)));
}

} // namespace headroom
