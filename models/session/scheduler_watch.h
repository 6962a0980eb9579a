#pragma once

#include "dask/layout.h"
#include "kube/credentials.h"

#include <QThreadPool>
#include <QTimer>

namespace headroom {

/// Asks each running Dask scheduler about its workers, again and again. It lives on the main thread, and asks on
/// others.
class SchedulerWatch : public QObject {
public:
    SchedulerWatch(Credentials credentials, std::function<void()> onChange);
    ~SchedulerWatch() override;

    void follow(const std::vector<DaskLayout>& clusters);
    void setCalm(bool isCalm) { m_isCalm = isCalm; }
    const SchedulerReadings& readings() const { return m_readings; }

private:
    struct Probe;
    void ask(const std::string& id, const std::shared_ptr<Probe>& probe);

    Credentials m_credentials;
    std::map<std::string, std::shared_ptr<Probe>> m_probes;
    SchedulerReadings m_readings;
    bool m_isCalm = false;
    QTimer m_announcer;
    QThreadPool m_pool;
};

/// Asks each scheduler once, and waits. It is not for the thread of the credentials' login.
SchedulerReadings readSchedulers(const Credentials& credentials, const std::vector<DaskLayout>& clusters,
                                 const std::stop_token& stop = {});

} // namespace headroom
