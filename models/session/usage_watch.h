#pragma once

#include "analysis/analysis.h"
#include "core/hub_settings.h"
#include "metering/meter.h"

#include <QDeadlineTimer>
#include <QThreadPool>
#include <QTimer>

namespace headroom {

/// Measures a live cluster's use again and again, and fills its history from a Prometheus. It lives on the main
/// thread, and asks on others.
class UsageWatch : public QObject {
public:
    struct Listener {
        std::function<void()> onChange;
        std::function<void(const std::string&)> onNotice;
    };

    UsageWatch(Credentials credentials, std::string database, Listener listener);
    ~UsageWatch() override;

    /// `hubs` is absent while their settings are being read.
    void follow(std::shared_ptr<const Analysis> analysis, std::optional<HubsSettings> hubs);
    void setPrometheus(std::string address);
    void setCalm(bool isCalm);
    /// Null before the first.
    const std::shared_ptr<const UsageMetrics>& reading() const { return m_reading; }

private:
    void measureIfDue();
    void fillIfDue();

    Credentials m_credentials;
    std::string m_database;
    Listener m_listener;
    std::string m_prometheus;
    std::shared_ptr<const Analysis> m_analysis;
    std::optional<HubsSettings> m_hubs;
    std::shared_ptr<const UsageMetrics> m_reading;

    std::stop_source m_stop;
    Meter m_meter;
    bool m_isCalm = false;
    bool m_isMeasuring = false;
    QDeadlineTimer m_nextReading;

    std::stop_source m_stopFilling;
    bool m_isFilling = false;
    QDeadlineTimer m_nextFilling;
    std::optional<Time> m_filledUntil;
    std::string m_lastTrouble;

    QTimer m_clock;
    QThreadPool m_pool;
};

} // namespace headroom
