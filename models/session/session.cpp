#include "session/session.h"

#include "analysis/dask/event_log.h"
#include "core/system.h"
#include "session/background.h"
#include "session/example_history.h"
#include "session/hub_watch.h"
#include "session/scheduler_watch.h"
#include "session/usage_watch.h"

#include <fmt/format.h>

#include <mutex>

namespace headroom {

struct Session::Connection : QObject {
    ~Connection() override { giveWayToWindow(); }
    std::unique_ptr<LiveCluster> cluster;
    std::map<std::string, Call> logs;
};

/// What the pool's one running analysis works with.
struct Session::Desk {
    Desk(const SessionOptions& options, const std::string& history)
        : analyzer(options.database(), options.view.groups, options.view.groupLabel, options.view.prices),
          tracker(history, options.live ? StartTracker::Mode::Write : StartTracker::Mode::Read) {}

    void applyChanges() {
        std::unique_lock lock(changesMutex);
        const auto taken = std::exchange(changes, {});
        lock.unlock();
        for (const auto& change : taken) {
            change(analyzer);
            analysis.reset();
        }
    }

    Look look(const std::shared_ptr<const ClusterSnapshot>& snapshot, const SchedulerReadings& readings,
              const std::shared_ptr<const UsageMetrics>& use, const HubsSettings& hubs, Time now) {
        applyChanges();
        if (!analysis || &analysis->snapshot() != snapshot.get()) {
            analysis = freedInBackground(analyzer.analyse(snapshot));
        }
        const auto observe = [&](const std::vector<DaskSummary>& clusters) {
            return eventLog ? eventLog->observe(clusters, analysis->model, now) : DaskPast();
        };
        const bool isTracked = view && view->analysis == analysis && view->starts->hubs == hubs;
        const auto starts = isTracked ? view->starts : tracker.observe(analysis->model, analysis->pendingPods, hubs);
        const auto next = buildView({analysis, now, readings, use, observe, view.get(), starts});
        // A page may hold the costs for longer than their view.
        if (!view || next->costs != view->costs) {
            next->costs = freedInBackground(next->costs);
        }
        view = freedInBackground<ClusterView>(next);
        Strings notices = analyzer.takeNotices();
        notices.insert(notices.end(), {recorder ? recorder->record(*view) : "", tracker.takeTrouble()});
        std::erase(notices, "");
        return {view, std::move(notices), eventLog && eventLog->isWaiting()};
    }

    Analyzer analyzer;
    StartTracker tracker;
    std::optional<Recorder> recorder;
    std::optional<DaskEventLog> eventLog;
    std::shared_ptr<const Analysis> analysis;
    std::shared_ptr<const ClusterView> view;

    std::mutex changesMutex; ///< The main thread adds to `changes`.
    std::vector<std::function<void(Analyzer&)>> changes;
};

Session::Session(SessionOptions options, Listener listener)
    : m_listener(std::move(listener)),
      m_exampleFolder(options.exampleHistory.empty() ? nullptr : std::make_shared<QTemporaryDir>()),
      m_database(m_exampleFolder && m_exampleFolder->isValid()
                     ? m_exampleFolder->filePath(QStringLiteral("example.sqlite")).toStdString()
                     : options.database()),
      m_desk(std::make_shared<Desk>(options, m_database)),
      m_credentials(credentialsOfDump()),
      m_givenHubs(std::move(options.hubs)),
      m_prometheus(std::move(options.view.prometheus)) {
    m_secondLook.setSingleShot(true);
    connect(&m_secondLook, &QTimer::timeout, this, &Session::lookAgain);
    m_tasks.setMaxThreadCount(4);
    if (options.live) {
        m_desk->recorder.emplace(m_database);
        m_desk->eventLog.emplace(DaskEventStore(m_database));
        connectTo(std::move(*options.live));
        return;
    }
    inBackground(
        this,
        [read = std::move(options.readDump), history = options.exampleHistory, database = m_database,
         folder = m_exampleFolder] {
            // Without its past, the example still shows the present.
            std::ignore = database.empty() ? Result<void>() : importHistory(history, database);
            return read().map([](ClusterSnapshot snapshot) {
                return freedInBackground(std::make_shared<const ClusterSnapshot>(std::move(snapshot)));
            });
        },
        [this](const auto& snapshot) {
            if (snapshot) {
                takeSnapshot(*snapshot);
            } else {
                m_listener.onStatus({ConnectionStatus::State::Lost, snapshot.error(), true});
            }
        });
}

// All that uses the login ends before the login's thread does.
Session::~Session() {
    m_looks.cancel();
    m_closing.request_stop();
    m_schedulers.reset();
    m_use.reset();
    m_hubs.reset();
    m_tasks.waitForDone();
    m_thread->quit();
    // It has a whole cluster to free before it ends.
    startInBackground([thread = std::move(m_thread)] { thread->wait(); });
    releaseInBackground(std::move(m_desk));
}

void Session::connectTo(LiveOptions options) {
    m_connection = new Connection;
    m_connection->moveToThread(m_thread.get());
    connect(m_thread.get(), &QThread::finished, m_connection, &QObject::deleteLater);
    m_thread->start();
    onConnection([this, self = QPointer<QObject>(this), options = std::move(options)](Connection& connection) {
        connection.cluster = std::make_unique<LiveCluster>(
            options, LiveCluster::Listener{[=, this](const auto& snapshot) {
                                               postToMain(self, [this, shared = freedInBackground(snapshot)] {
                                                   takeSnapshot(shared);
                                               });
                                           },
                                           [=, this](const ConnectionStatus& status) {
                                               postToMain(self, [=, this] { m_listener.onStatus(status); });
                                           }});
        postToMain(self, [this, credentials = credentialsOf(connection.cluster->api().login())] {
            m_credentials = credentials;
            m_schedulers = std::make_unique<SchedulerWatch>(credentials, [this] { lookAgain(); });
            m_hubs = std::make_unique<HubWatch>(credentials, [this] { lookAgain(); });
            m_use = std::make_unique<UsageWatch>(credentials, m_database,
                                                 UsageWatch::Listener{[this] { lookAgain(); }, m_listener.onNotice});
            m_use->setPrometheus(m_prometheus);
            setCalm(m_isCalm);
        });
    });
}

void Session::onConnection(std::function<void(Connection&)> work) {
    if (Connection* connection = m_connection) {
        QMetaObject::invokeMethod(
            connection, [connection, work = std::move(work)] { work(*connection); }, Qt::QueuedConnection);
    }
}

void Session::retry() {
    onConnection([](Connection& connection) { connection.cluster->retry(); });
}

void Session::setCalm(bool isCalm) {
    m_isCalm = isCalm;
    onConnection([isCalm](Connection& connection) { connection.cluster->setCalm(isCalm); });
    if (m_use) {
        m_use->setCalm(isCalm);
        m_schedulers->setCalm(isCalm);
    }
}

void Session::setNamespace(const std::string& ns) {
    onConnection([ns](Connection& connection) { connection.cluster->setFallbackNamespace(ns); });
}

void Session::setPrometheus(std::string address) {
    m_prometheus = std::move(address);
    if (m_use) {
        m_use->setPrometheus(m_prometheus);
    }
}

void Session::fetchLog(const Pod& pod, const ContainerStatus& container,
                       const std::function<void(const Result<std::string>&)>& done) {
    const std::string path =
        fmt::format("/api/v1/namespaces/{}/pods/{}/log?tailLines=40&limitBytes=32768&container={}",
                    percentEncoded(pod.ns), percentEncoded(pod.name), percentEncoded(container.name));
    onConnection([=, self = QPointer<QObject>(this)](Connection& connection) {
        connection.logs[path] = connection.cluster->api().send(
            {.path = path, .accept = "*/*"}, {.onDone = [=, &connection](const Result<Reply>& reply) {
                const auto log = reply.and_then([](const Reply& answer) -> Result<std::string> {
                    return answer.isSuccess() ? Result<std::string>(answer.body)
                                              : tl::make_unexpected(refusal(answer, "read the log"));
                });
                postToMain(self, [=] { done(log); });
                connection.logs.erase(path);
            }});
    });
}

std::stop_source Session::run(Task task) {
    std::stop_source stop;
    m_tasks.start([stop, closing = m_closing.get_token(), credentials = m_credentials, task = std::move(task)] {
        const std::stop_callback link(closing, [&] { stop.request_stop(); });
        task(credentials, stop.get_token());
    });
    return stop;
}

void Session::readHistory(std::vector<Series> wanted, std::string marked, Time from, Time to,
                          std::function<void(Result<History>)> done) {
    if (!hasHistory()) {
        return;
    }
    inBackground(
        this,
        [=, path = m_database, wanted = std::move(wanted), marked = std::move(marked)] {
            return SampleStore(path).read(wanted, from, to).and_then([&](Timelines timelines) {
                return (marked.empty() ? DaskEvents() : DaskEventStore(path).read(marked, from, to))
                    .map([&](DaskEvents events) { return History{std::move(timelines), std::move(events)}; });
            });
        },
        std::move(done));
}

std::shared_ptr<const UsageMetrics> Session::usageMetrics() const {
    return m_use ? m_use->reading() : nullptr;
}

void Session::amend(std::function<void(Analyzer&)> change) {
    {
        const std::scoped_lock lock(m_desk->changesMutex);
        m_desk->changes.push_back(std::move(change));
    }
    lookAgain();
}

void Session::takeSnapshot(std::shared_ptr<const ClusterSnapshot> snapshot) {
    m_snapshot = std::move(snapshot);
    m_snapshotAge.start();
    lookAgain();
}

void Session::lookAgain() {
    if (!m_snapshot) {
        return;
    }
    m_looks.refresh(
        [desk = m_desk, snapshot = m_snapshot,
         readings = m_schedulers ? m_schedulers->readings() : m_snapshot->schedulers,
         use = m_use ? m_use->reading() : m_snapshot->use, hubs = m_hubs ? m_hubs->settings() : m_givenHubs,
         now = m_snapshot->now + Seconds(m_schedulers ? m_snapshotAge.elapsed() / 1000 : 0)] {
            return desk->look(snapshot, readings, use, hubs, now);
        },
        [this](const Look& look) {
            if (m_schedulers) {
                m_schedulers->follow(look.view->analysis->dask);
                m_hubs->follow(look.view->analysis->model.sharedSnapshot());
                m_use->follow(look.view->analysis,
                              m_hubs->hasRead() ? std::optional(m_hubs->settings()) : std::nullopt);
            }
            if (look.needsSecondLook) {
                m_secondLook.start(Seconds(2));
            }
            std::ranges::for_each(look.notices, m_listener.onNotice);
            m_listener.onView(look.view);
        });
}

} // namespace headroom
