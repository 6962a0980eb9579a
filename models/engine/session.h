#pragma once

#include "engine/analyst.h"
#include "engine/recorder.h"
#include "kube/live_cluster.h"

#include <QThread>

namespace headroom {

struct SessionOptions {
    /// One of these two is set.
    std::optional<LiveOptions> live;
    std::function<Result<ClusterSnapshot>()> readDump;

    std::string dataFolder;
    GroupTemplates groups;
    std::string customLabel;
};

/// One open cluster or dump. It lives on the main thread, reads and analyses on others, and calls back on the main one.
/// Once it is destroyed, nothing more is heard from it.
class Session : public QObject {
public:
    struct Listener {
        std::function<void(const std::shared_ptr<const Analysis>&)> onAnalysis;
        std::function<void(const ConnectionStatus&)> onStatus;
        std::function<void(const std::string&)> onNotice;
    };

    Session(SessionOptions options, Listener listener);
    ~Session() override;

    void retry();
    void setNamespace(const std::string& ns);
    /// Changes what is known about groups, and analyses again.
    void amend(std::function<void(Analyst&)> change);
    /// The last lines of a container's log. A dump has none, and never calls back.
    void fetchLog(const Pod& pod, const ContainerStatus& container,
                  const std::function<void(const Result<std::string>&)>& done);
    /// A dump has no history, and never calls back.
    void readHistory(std::vector<Series> wanted, Time from, Time to, std::function<void(Result<Timelines>)> done);
    bool hasHistory() const { return m_samples.has_value(); }

private:
    struct Connection;

    void connectTo(LiveOptions options);
    void onConnection(std::function<void(Connection&)> work);
    void takeSnapshot(std::shared_ptr<const ClusterSnapshot> snapshot);
    void analyseIfIdle();

    Listener m_listener;
    std::shared_ptr<Analyst> m_analyst;
    std::optional<SampleStore> m_samples;
    std::shared_ptr<Recorder> m_recorder;
    std::shared_ptr<const ClusterSnapshot> m_snapshot;
    std::vector<std::function<void(Analyst&)>> m_changes;
    bool m_isAnalysing = false;
    bool m_isOutdated = false;
    QThread m_thread;
    Connection* m_connection = nullptr; ///< It lives on m_thread, and is deleted there.
};

} // namespace headroom
