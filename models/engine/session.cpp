#include "engine/session.h"

#include "engine/background.h"
#include "history/database.h"

#include <fmt/format.h>

namespace headroom {

struct Session::Connection : QObject {
    std::unique_ptr<LiveCluster> cluster;
    std::map<std::string, Call> logs;
};

Session::Session(SessionOptions options, Listener listener) : m_listener(std::move(listener)) {
    const std::string database = options.live ? databasePath(options.dataFolder, options.live->context.cluster.server,
                                                             options.live->context.name)
                                              : "";
    m_analyst = std::make_shared<Analyst>(database, std::move(options.groups), std::move(options.customLabel));
    if (options.live) {
        m_recorder = std::make_shared<Recorder>(m_samples.emplace(database));
        connectTo(std::move(*options.live));
        return;
    }
    inBackground(
        this,
        [read = std::move(options.readDump)] {
            return read().map(
                [](ClusterSnapshot snapshot) { return std::make_shared<const ClusterSnapshot>(std::move(snapshot)); });
        },
        [this](const auto& snapshot) {
            if (snapshot) {
                takeSnapshot(*snapshot);
            } else {
                m_listener.onStatus({ConnectionStatus::State::Lost, snapshot.error(), true});
            }
        });
}

Session::~Session() {
    m_thread.quit();
    m_thread.wait();
}

void Session::connectTo(LiveOptions options) {
    m_connection = new Connection;
    m_connection->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_connection, &QObject::deleteLater);
    m_thread.start();
    onConnection([this, self = QPointer<QObject>(this), options = std::move(options)](Connection& connection) {
        connection.cluster = std::make_unique<LiveCluster>(
            options, LiveCluster::Listener{
                         [=, this](const auto& snapshot) { postToMain(self, [=, this] { takeSnapshot(snapshot); }); },
                         [=, this](const ConnectionStatus& status) {
                             postToMain(self, [=, this] { m_listener.onStatus(status); });
                         }});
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

void Session::setNamespace(const std::string& ns) {
    onConnection([ns](Connection& connection) { connection.cluster->setFallbackNamespace(ns); });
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

void Session::readHistory(std::vector<Series> wanted, Time from, Time to, std::function<void(Result<Timelines>)> done) {
    if (m_samples) {
        inBackground(
            this, [=, store = *m_samples, wanted = std::move(wanted)] { return store.read(wanted, from, to); },
            std::move(done));
    }
}

void Session::amend(std::function<void(Analyst&)> change) {
    m_changes.push_back(std::move(change));
    m_isOutdated = true;
    analyseIfIdle();
}

void Session::takeSnapshot(std::shared_ptr<const ClusterSnapshot> snapshot) {
    m_snapshot = std::move(snapshot);
    m_isOutdated = true;
    analyseIfIdle();
}

// Snapshots that arrive during an analysis replace each other, so only the newest is ever analysed.
void Session::analyseIfIdle() {
    if (m_isAnalysing || !m_isOutdated || !m_snapshot) {
        return;
    }
    m_isAnalysing = true;
    m_isOutdated = false;
    inBackground(
        this,
        [analyst = m_analyst, recorder = m_recorder, snapshot = m_snapshot, changes = std::exchange(m_changes, {})] {
            std::ranges::for_each(changes, [&](const auto& change) { change(*analyst); });
            auto analysis = analyst->analyse(snapshot);
            Strings notices = analyst->takeNotices();
            if (std::string trouble = recorder ? recorder->record(*analysis) : ""; !trouble.empty()) {
                notices.push_back(std::move(trouble));
            }
            return std::pair(std::move(analysis), std::move(notices));
        },
        [this](const auto& result) {
            m_isAnalysing = false;
            analyseIfIdle();
            std::ranges::for_each(result.second, m_listener.onNotice);
            m_listener.onAnalysis(result.first);
        });
}

} // namespace headroom
