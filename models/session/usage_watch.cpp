#include "session/usage_watch.h"

#include "session/backfill.h"
#include "session/background.h"
#include "session/ledger_backfill.h"
#include "session/prometheus_identity.h"

#include <QElapsedTimer>

namespace headroom {
namespace {

constexpr std::chrono::milliseconds shortestUsagePause = Seconds(15);
constexpr std::chrono::milliseconds calmUsagePause = Seconds(60);
constexpr std::chrono::milliseconds longestUsagePause = Seconds(120);
// A large cluster's metrics are costly to list, so the pause grows with their number and the time that they took.
constexpr std::chrono::milliseconds pausePerPod{2};
constexpr int pauseFactor = 10;
constexpr std::chrono::minutes fillingPause{10};

} // namespace

UsageWatch::UsageWatch(Credentials credentials, std::string database, Listener listener)
    : m_credentials(std::move(credentials)),
      m_database(std::move(database)),
      m_listener(std::move(listener)),
      m_meter(m_credentials, m_stop.get_token()) {
    m_pool.setMaxThreadCount(2);
    connect(&m_clock, &QTimer::timeout, this, [this] { follow(m_analysis, m_hubs); });
    m_clock.start(Seconds(1));
}

UsageWatch::~UsageWatch() {
    m_stop.request_stop();
    m_stopFilling.request_stop();
    m_pool.waitForDone();
}

void UsageWatch::follow(std::shared_ptr<const Analysis> analysis, std::optional<HubsSettings> hubs) {
    m_analysis = std::move(analysis);
    m_hubs = std::move(hubs);
    const auto isLoading = [this](Kind kind) {
        return m_analysis->snapshot().source(kind).state == SourceState::Loading;
    };
    if (m_analysis && !isLoading(Kind::Node) && !isLoading(Kind::Pod)) {
        measureIfDue();
        fillIfDue();
    }
}

void UsageWatch::setPrometheus(std::string address) {
    m_prometheus = std::move(address);
    std::exchange(m_stopFilling, {}).request_stop();
    m_nextReading = m_nextFilling = {};
    m_filledUntil.reset();
    m_lastTrouble.clear();
}

void UsageWatch::setCalm(bool isCalm) {
    if (std::exchange(m_isCalm, isCalm) && !isCalm) {
        m_nextReading = {};
    }
}

void UsageWatch::measureIfDue() {
    if (m_isMeasuring || !m_nextReading.hasExpired()) {
        return;
    }
    m_isMeasuring = true;
    m_pool.start([this, self = QPointer<QObject>(this), snapshot = m_analysis->model.sharedSnapshot(),
                  address = m_prometheus, least = m_isCalm ? calmUsagePause : shortestUsagePause] {
        QElapsedTimer timer;
        timer.start();
        const auto reading = freedInBackground(std::make_shared<const UsageMetrics>(m_meter.read(*snapshot, address)));
        const std::chrono::milliseconds pause =
            std::clamp(std::max(std::chrono::milliseconds(timer.elapsed() * pauseFactor),
                                pausePerPod * std::ssize(snapshot->pods)),
                       least, longestUsagePause);
        postToMain(self, [=, this] {
            m_isMeasuring = false;
            m_nextReading.setRemainingTime(address == m_prometheus ? pause : std::chrono::milliseconds(0));
            m_reading = reading;
            m_listener.onChange();
        });
    });
}

void UsageWatch::fillIfDue() {
    const ClusterSnapshot& snapshot = m_analysis->snapshot();
    const auto address = m_prometheus.empty() || m_isFilling || !m_nextFilling.hasExpired()
                             ? cancelled()
                             : PrometheusAddress::parse(m_prometheus);
    if (!address || !m_hubs || snapshot.source(Kind::Node).state != SourceState::Live || snapshot.isLoading()) {
        return;
    }
    m_isFilling = true;
    m_pool.start([=, this, self = QPointer<QObject>(this), analysis = m_analysis, stop = m_stopFilling.get_token(),
                  to = snapshot.now, from = m_filledUntil.value_or(Time()), hubs = *m_hubs] {
        ClusterClient cluster(m_credentials, stop);
        Prometheus prometheus(*address, cluster);
        const auto filled = checkIdentity(prometheus, analysis->snapshot())
                                .and_then([&] {
                                    return fillHistory(prometheus, *analysis, SampleStore(m_database),
                                                       std::max(from, to - retention), to);
                                })
                                .and_then([&] {
                                    return fillLedger(prometheus, analysis->model, hubs, m_database,
                                                      {from - recorderMargin, to - recorderMargin});
                                });
        postToMain(self, [=, this] {
            m_isFilling = false;
            if (stop.stop_requested()) {
                return;
            }
            m_nextFilling.setRemainingTime(fillingPause);
            if (filled) {
                m_filledUntil = to;
                m_listener.onChange();
            } else if (std::exchange(m_lastTrouble, filled.error().message) != m_lastTrouble) {
                m_listener.onNotice("History was not filled from Prometheus. " + m_lastTrouble);
            }
        });
    });
}

} // namespace headroom
