#pragma once

#include "kube/reflector.h"

#include <list>
#include <stop_token>

namespace headroom {

struct ConnectionStatus {
    enum class State { Connecting, LoggingIn, Connected, Lost };

    State state = State::Connecting;
    std::optional<Error> error;
    bool waitsForUser = false; ///< Nothing is tried again until retry() is called.
    /// When nodes and pods were last known to be current, by this machine's clock.
    std::optional<std::chrono::system_clock::time_point> confirmed;
    bool isCurrent = false;
    std::string loginMessage; ///< What a running login plugin has said so far.
    PodTally podsSoFar;       ///< Empty but while pods are first loading.
};

struct LiveOptions {
    KubeconfigFiles files;
    Context context;
    ExecOptions exec;
    ReflectorOptions reading;
};

/// One context's connection. It lives on the thread that makes it, and publishes snapshots as the cluster changes.
class LiveCluster : public QObject {
public:
    struct Listener {
        std::function<void(std::shared_ptr<const ClusterSnapshot>)> onSnapshot;
        std::function<void(const ConnectionStatus&)> onStatus;
    };

    LiveCluster(LiveOptions options, Listener listener);

    ApiClient& api() { return m_api; }
    void retry();
    /// Whether it publishes less often, as nobody is looking.
    void setCalm(bool isCalm);
    /// Where the whole cluster is forbidden, this namespace is read instead of the context's own.
    void setFallbackNamespace(const std::string& ns);

private:
    void beat();
    void followLogin();
    void takeDiscovery(const Result<Reply>& reply);
    void lose(const Error& error);
    void noteChange();
    void publish();
    void reportStatus();

    ReflectorOptions m_reading;
    Listener m_listener;
    ApiClient m_api;
    Store m_store{SourceState::Loading};
    std::list<std::pair<const KindInfo*, Reflector>> m_reflectors;

    ConnectionStatus m_status;
    std::chrono::system_clock::time_point m_lastAnswer;
    std::chrono::steady_clock::time_point m_lastPublished;
    Seconds m_clockOffset{0};
    int m_throttled = 0;
    bool m_isSettled = false;
    bool m_isCalm = false;
    Backoff m_backoff;
    QTimer m_heartbeat;
    QTimer m_publisher;
    QTimer m_progress;
    Call m_discovery;
};

/// Reads the cluster once. It runs an event loop of its own, so it is not for the window's thread.
Result<ClusterSnapshot> readCluster(LiveOptions options, const std::stop_token& stop = {});

} // namespace headroom
