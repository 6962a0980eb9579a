#include "session/read_view.h"

#include "analysis/analyzer.h"
#include "analysis/dask/dask_alerts.h"
#include "metering/meter.h"
#include "session/backfill.h"
#include "session/hub_watch.h"
#include "session/ledger_backfill.h"
#include "session/prometheus_identity.h"
#include "session/scheduler_watch.h"

#include <QEventLoop>

#include <thread>

namespace headroom {

Result<std::shared_ptr<const ClusterSnapshot>> readSnapshot(const SessionOptions& options, Extras extras) {
    return (options.live ? readCluster(*options.live, options.stop) : options.readDump())
        .map([&](ClusterSnapshot snapshot) {
            if (options.live && (extras.schedulers || extras.use)) {
                withCredentials(options, [&](const Credentials& credentials) {
                    if (extras.schedulers) {
                        snapshot.schedulers = readSchedulers(credentials, findDaskClusters(snapshot), options.stop);
                    }
                    if (extras.use) {
                        snapshot.use = std::make_shared<const UsageMetrics>(
                            Meter(credentials, options.stop).read(snapshot, options.view.prometheus));
                    }
                });
            }
            return std::make_shared<const ClusterSnapshot>(std::move(snapshot));
        });
}

Result<std::shared_ptr<const Analysis>> readAnalysis(const SessionOptions& options, const OnNotice& onNotice,
                                                     Extras extras) {
    return readSnapshot(options, extras).map([&](const std::shared_ptr<const ClusterSnapshot>& snapshot) {
        Analyzer analyzer(options.database(), options.view.groups, options.view.groupLabel, options.view.prices);
        auto analysis = analyzer.analyse(snapshot);
        std::ranges::for_each(analyzer.takeNotices(), onNotice);
        return analysis;
    });
}

std::shared_ptr<const RecentStarts> readStarts(const SessionOptions& options, const Analysis& analysis,
                                               HubsSettings hubs) {
    if (options.live && hubs.empty()) {
        withCredentials(options, [&](const Credentials& credentials) {
            hubs = readHubs(credentials, analysis.snapshot(), options.stop);
        });
    }
    return StartTracker(options.database(), StartTracker::Mode::Read)
        .observe(analysis.model, analysis.pendingPods, hubs);
}

Result<std::shared_ptr<const ClusterView>> readView(const SessionOptions& options, const OnNotice& onNotice,
                                                    Extras extras) {
    return readAnalysis(options, onNotice, extras).map([&](const std::shared_ptr<const Analysis>& analysis) {
        const ClusterSnapshot& snapshot = analysis->snapshot();
        const auto stored = [&](const std::vector<DaskSummary>& clusters) {
            return !options.live || clusters.empty() ? DaskPast()
                                                     : DaskPast{DaskEventStore(options.database())
                                                                    .read("", snapshot.now - alertMemory)
                                                                    .value_or(DaskEvents())};
        };
        const auto starts = extras.hubs ? readStarts(options, *analysis)
                                        : StartTracker(options.database(), StartTracker::Mode::Read)
                                              .observe(analysis->model, analysis->pendingPods, {});
        return std::shared_ptr<const ClusterView>(
            buildView({analysis, snapshot.now, snapshot.schedulers, snapshot.use, stored, nullptr, starts}));
    });
}

Result<void> fillFromPrometheus(const SessionOptions& options, const ClusterView& view, Interval range) {
    if (!options.live || options.view.prometheus.empty()) {
        return {};
    }
    return PrometheusAddress::parse(options.view.prometheus).and_then([&](const PrometheusAddress& address) {
        Result<void> filled;
        withCredentials(options, [&](const Credentials& credentials) {
            ClusterClient cluster(credentials, options.stop);
            Prometheus prometheus(address, cluster);
            filled = checkIdentity(prometheus, view.analysis->snapshot()).and_then([&] {
                return fillLedger(prometheus, view.analysis->model, view.starts->hubs, options.database(), range);
            });
        });
        return filled;
    });
}

void withCredentials(const SessionOptions& options, const std::function<void(const Credentials&)>& work) {
    if (!options.live) {
        work(credentialsOfDump());
        return;
    }
    Login login(options.live->files, options.live->context, options.live->exec);
    // An action must be able to finish, and to tidy up, whatever happens to the kubeconfig meanwhile.
    login.pin();
    QEventLoop loop;
    // A QThread outlives wait() by a moment, and would race OpenSSL's clean-up at exit.
    const std::jthread thread([&, credentials = credentialsOf(login)] {
        work(credentials);
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });
    loop.exec();
}

} // namespace headroom
