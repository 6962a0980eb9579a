#pragma once

#include "analysis/analyzer.h"
#include "kube/credentials.h"
#include "session/latest.h"
#include "session/recorder.h"
#include "session/session_options.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThread>
#include <QThreadPool>

namespace headroom {

class DaskEventLog;
class HubWatch;
class SchedulerWatch;
class UsageWatch;

struct History {
    Timelines timelines;
    DaskEvents events;
};

/// One open cluster or dump. It lives on the main thread, reads and analyses on others, and calls back on the main one.
/// Once it is destroyed, nothing more is heard from it.
class Session : public QObject {
public:
    struct Listener {
        /// A view may hold the same analysis as the last.
        std::function<void(const std::shared_ptr<const ClusterView>&)> onView;
        std::function<void(const ConnectionStatus&)> onStatus;
        std::function<void(const std::string&)> onNotice;
    };
    using Task = std::function<void(const Credentials&, const std::stop_token&)>;

    Session(SessionOptions options, Listener listener);
    ~Session() override;

    void retry();
    /// For a cluster that nobody is looking at: it records and alerts as ever, and asks and analyses less often.
    void setCalm(bool isCalm);
    void setNamespace(const std::string& ns);
    void setPrometheus(std::string address);
    /// Changes what is known about groups and prices, and analyses again.
    void amend(std::function<void(Analyzer&)> change);
    /// The last lines of a container's log. A dump has none, and never calls back.
    void fetchLog(const Pod& pod, const ContainerStatus& container,
                  const std::function<void(const Result<std::string>&)>& done);
    /// Runs blocking work on a thread of its own. Closing the session stops it, and waits for it to tidy up.
    std::stop_source run(Task task);

    /// With the events of `marked`, if that names a Dask cluster. A dump has no history, and never calls back.
    void readHistory(std::vector<Series> wanted, std::string marked, Time from, Time to,
                     std::function<void(Result<History>)> done);
    /// The last measurement of a live cluster. Null before the first.
    std::shared_ptr<const UsageMetrics> usageMetrics() const;
    bool hasHistory() const { return !m_database.empty(); }
    /// The cluster's file of history and actions. Empty for a dump, but for the example.
    const std::string& database() const { return m_database; }

private:
    struct Connection;
    struct Desk;
    struct Look {
        std::shared_ptr<const ClusterView> view;
        Strings notices;
        bool needsSecondLook = false;
    };

    void connectTo(LiveOptions options);
    void onConnection(std::function<void(Connection&)> work);
    void takeSnapshot(std::shared_ptr<const ClusterSnapshot> snapshot);
    void lookAgain();

    Listener m_listener;
    std::shared_ptr<QTemporaryDir> m_exampleFolder;
    std::string m_database;
    std::shared_ptr<Desk> m_desk;
    std::shared_ptr<const ClusterSnapshot> m_snapshot;
    QElapsedTimer m_snapshotAge;
    Latest<Look> m_looks;
    QTimer m_secondLook;

    std::shared_ptr<QThread> m_thread = std::make_shared<QThread>();
    Connection* m_connection = nullptr; ///< It lives on m_thread, and is deleted there.
    Credentials m_credentials;
    std::unique_ptr<SchedulerWatch> m_schedulers;
    std::unique_ptr<UsageWatch> m_use;
    std::unique_ptr<HubWatch> m_hubs;
    HubsSettings m_givenHubs;
    bool m_isCalm = false;
    std::string m_prometheus;
    std::stop_source m_closing;
    QThreadPool m_tasks;
};

} // namespace headroom
