#include "kube/live_cluster.h"

#include "formats/json.h"

#include <QEventLoop>

namespace headroom {
namespace {

using State = ConnectionStatus::State;
using SystemClock = std::chrono::system_clock;
using SteadyClock = std::chrono::steady_clock;

// Verdicts depend on how long things have waited, so an unchanged cluster is published again now and then.
constexpr int heartbeatsPerRepublish = 3;

} // namespace

LiveCluster::LiveCluster(LiveOptions options, Listener listener)
    : m_reading(std::move(options.reading)),
      m_listener(std::move(listener)),
      m_api(std::move(options.files), std::move(options.context), std::move(options.exec)),
      m_backoff(m_reading.pacing.firstRetry, m_reading.pacing.longestRetry) {
    setFallbackNamespace(std::string(m_reading.fallbackNamespace));
    for (const KindInfo& kind : allKinds()) {
        m_reflectors.emplace_back(std::piecewise_construct, std::tuple(&kind),
                                  std::forward_as_tuple(kind, m_api, m_store, m_reading, [this] { noteChange(); }));
    }
    m_heartbeat.setSingleShot(true);
    m_publisher.setSingleShot(true);
    m_progress.setSingleShot(true);
    connect(&m_progress, &QTimer::timeout, this, &LiveCluster::reportStatus);
    connect(&m_heartbeat, &QTimer::timeout, this, &LiveCluster::beat);
    connect(&m_publisher, &QTimer::timeout, this, &LiveCluster::publish);
    beat();
}

void LiveCluster::retry() {
    m_api.login().allowRetry();
    m_backoff.reset();
    m_status.waitsForUser = false;
    beat();
}

void LiveCluster::setCalm(bool isCalm) {
    m_isCalm = isCalm;
    noteChange();
}

void LiveCluster::setFallbackNamespace(const std::string& ns) {
    const std::string& own = m_api.login().context().ns;
    const std::string chosen = !ns.empty() ? ns : own;
    if (std::exchange(m_reading.fallbackNamespace, chosen.empty() ? "default" : chosen) ==
        m_reading.fallbackNamespace) {
        return;
    }
    for (auto& [kind, reflector] : m_reflectors) {
        const Source& source = m_store.source(kind->kind);
        if (kind->namespaced && (source.state == SourceState::Forbidden || !source.onlyNamespace.empty())) {
            m_store.edit(kind->kind) = {};
            m_store.setSource(kind->kind, {});
            reflector.relist();
        }
    }
    noteChange();
}

// Discovery doubles as the heartbeat: it shows that the server answers, what is installed, and what time it is there.
void LiveCluster::beat() {
    m_heartbeat.stop();
    m_discovery = m_api.send(
        {.path = "/apis", .silenceLimit = m_reading.pacing.heartbeatSilence, .sharesConnection = !m_reading.watches},
        {.onDone = [this](const Result<Reply>& reply) { takeDiscovery(reply); }});
    QTimer::singleShot(m_reading.pacing.publish, this, &LiveCluster::followLogin);
}

// A plugin may be showing a code for the user to enter.
void LiveCluster::followLogin() {
    const Login& login = m_api.login();
    if (!login.isRunningPlugin()) {
        return;
    }
    if (m_status.state != State::Connected) {
        m_status.state = State::LoggingIn;
        m_status.error.reset();
    }
    m_status.loginMessage = login.pluginMessage();
    reportStatus();
    QTimer::singleShot(Milliseconds(500), this, &LiveCluster::followLogin);
}

void LiveCluster::takeDiscovery(const Result<Reply>& reply) {
    if (reply && reply->status == 429 && m_status.state != State::Lost && reply->retryAfter && m_throttled++ < 3) {
        m_heartbeat.start(*reply->retryAfter);
        return;
    }
    if (!reply || !reply->isSuccess()) {
        lose(reply ? refusal(*reply, "list the API groups") : reply.error());
        if (reply && reply->retryAfter > m_heartbeat.intervalAsDuration()) {
            m_heartbeat.start(*reply->retryAfter);
        }
        return;
    }
    const Json list = jsonOrNull(reply->body);
    if (at(list, "kind") != "APIGroupList") {
        lose({Stage::Server, "The server answers, but not as a Kubernetes API server.",
              "Check the server URL in the kubeconfig."});
        return;
    }
    Labels versions{{"", "v1"}};
    Strings served;
    for (const Json& group : itemsOf(at(list, "groups"))) {
        versions.emplace(textOf(at(group, "name")), textOf(at(group, "preferredVersion", "version")));
        for (const Json& version : itemsOf(at(group, "versions"))) {
            served.push_back(textOf(at(version, "groupVersion")));
        }
    }

    // After this machine has slept, its sockets may be dead without anyone having closed them.
    const Pacing& pacing = m_reading.pacing;
    const bool slept = m_status.state == State::Connected &&
                       SystemClock::now() - m_lastAnswer > 2 * (pacing.heartbeat + pacing.heartbeatSilence);
    m_lastAnswer = SystemClock::now();
    m_clockOffset = reply->date ? *reply->date - currentTime() : Seconds(0);
    m_status = {State::Connected, {}, false, m_status.confirmed};
    m_backoff.reset();
    m_throttled = 0;
    for (auto& [kind, reflector] : m_reflectors) {
        if (slept) {
            reflector.suspend({Stage::Connection, "This computer was asleep.", ""});
        }
        const std::string* version = findLabel(versions, kind->group);
        if (kind->onlyVersion.empty()) {
            reflector.run(version ? std::optional(*version) : std::nullopt);
        } else {
            const bool isServed = includes(served, kind->apiVersion(kind->onlyVersion));
            reflector.run(isServed ? std::optional(std::string(kind->onlyVersion)) : std::nullopt);
        }
    }
    if (SteadyClock::now() - m_lastPublished > heartbeatsPerRepublish * pacing.heartbeat && !m_publisher.isActive()) {
        m_publisher.start(0);
    }
    m_heartbeat.start(pacing.heartbeat);
    reportStatus();
}

void LiveCluster::lose(const Error& error) {
    m_status = {State::Lost, error, m_api.login().isHalted(), m_status.confirmed};
    for (auto& [kind, reflector] : m_reflectors) {
        reflector.suspend(error);
    }
    // While a login is halted this sends nothing; it only notices a change to the kubeconfig.
    m_heartbeat.start(std::min(m_backoff.next(), 2 * m_reading.pacing.heartbeat));
    reportStatus();
}

void LiveCluster::noteChange() {
    const Pacing& pacing = m_reading.pacing;
    const bool isUrgent = m_store.hasChanged(Kind::Pod) || m_store.hasChanged(Kind::Event) || !m_isSettled;
    const Milliseconds calmPause = isUrgent ? 2 * pacing.publish : pacing.calm;
    const auto due = m_lastPublished + (m_isCalm ? calmPause : pacing.publish) - SteadyClock::now();
    const Milliseconds delay = std::max(std::chrono::ceil<Milliseconds>(due), pacing.publish / 10);
    if (m_store.hasChanged() &&
        (!m_publisher.isActive() || m_publisher.remainingTimeAsDuration() > delay + pacing.publish)) {
        m_publisher.start(delay);
    }
}

void LiveCluster::publish() {
    m_lastPublished = SteadyClock::now();
    auto snapshot = std::make_shared<ClusterSnapshot>(m_store.takeSnapshot());
    snapshot->context = m_api.login().context().name;
    m_isSettled = !snapshot->isLoading();
    reportStatus();
    // Stale facts keep their own time, or a healthy autoscaler would seem to have stopped reporting.
    const auto asOf = m_status.isCurrent ? SystemClock::now() : m_status.confirmed.value_or(SystemClock::now());
    snapshot->now = std::chrono::floor<Seconds>(asOf) + m_clockOffset;
    std::ranges::for_each(snapshot->deletedPods, [this](DeletedPod& each) { each.noticed += m_clockOffset; });
    m_listener.onSnapshot(std::move(snapshot));
}

void LiveCluster::reportStatus() {
    m_status.isCurrent = m_status.state == State::Connected;
    std::optional<SystemClock::time_point> oldest = m_lastAnswer;
    for (const auto& [kind, reflector] : m_reflectors) {
        const SourceState state = m_store.source(kind->kind).state;
        if ((kind->kind == Kind::Node || kind->kind == Kind::Pod) && state != SourceState::Forbidden) {
            m_status.isCurrent = m_status.isCurrent && state == SourceState::Live;
            oldest = std::min(oldest, reflector.lastHeard());
        }
        if (kind->kind == Kind::Pod) {
            m_status.podsSoFar = state == SourceState::Loading ? reflector.tally() : PodTally();
            if (state == SourceState::Loading && m_reading.watches) {
                m_progress.start(m_reading.pacing.publish);
            }
        }
    }
    m_status.confirmed = m_lastAnswer == SystemClock::time_point() ? std::nullopt : oldest;
    m_listener.onStatus(m_status);
}

Result<ClusterSnapshot> readCluster(LiveOptions options, const std::stop_token& stop) {
    options.reading.watches = false;
    options.reading.pacing.publish = {};
    QEventLoop loop;
    std::optional<Result<ClusterSnapshot>> result;
    const auto settle = [&](Result<ClusterSnapshot> outcome) {
        if (!result) {
            result = std::move(outcome);
            loop.quit();
        }
    };
    const auto onSnapshot = [&](const std::shared_ptr<const ClusterSnapshot>& snapshot) {
        for (const Kind kind : {Kind::Node, Kind::Pod}) {
            if (const Source& source = snapshot->source(kind); source.state == SourceState::Failed && source.error) {
                settle(tl::make_unexpected(*source.error));
            }
        }
        if (!snapshot->isLoading()) {
            settle(*snapshot);
        }
    };
    const auto onStatus = [&](const ConnectionStatus& status) {
        if (status.error) {
            settle(tl::make_unexpected(*status.error));
        }
    };
    const LiveCluster cluster(std::move(options), {onSnapshot, onStatus});
    const std::stop_callback interrupt(
        stop, [&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    loop.exec();
    return result.value_or(failure(Stage::Connection, "Reading the cluster was interrupted.", "Try again."));
}

} // namespace headroom
