#pragma once

#include "core/cluster_snapshot.h"
#include "core/hub_settings.h"
#include "kube/credentials.h"

#include <QDeadlineTimer>
#include <QThreadPool>

namespace headroom {

/// Keeps the settings of each hub current, where the account may read them. It lives on the main
/// thread, and asks on another.
class HubWatch : public QObject {
public:
    HubWatch(Credentials credentials, std::function<void()> onChange);
    ~HubWatch() override;

    void follow(const std::shared_ptr<const ClusterSnapshot>& snapshot);
    const HubsSettings& settings() const { return m_settings; }
    /// Whether every hub has once given its settings or refused them. Only then is it known which profiles there are.
    bool hasRead() const { return m_hasRead; }

private:
    struct Reading {
        std::string hubPod; ///< A change to the values restarts the hub.
        QDeadlineTimer next;
        int failures = 0; ///< In a row, and of those that may pass.
    };
    /// Returns whether there is no hub left to wait for.
    bool read(const std::shared_ptr<const ClusterSnapshot>& snapshot);

    Credentials m_credentials;
    std::function<void()> m_onChange;
    HubsSettings m_settings;
    bool m_hasRead = false;
    std::map<std::string, Reading> m_readings; ///< Only the pool's one thread uses it.
    std::weak_ptr<const ClusterSnapshot> m_followed;
    std::atomic<bool> m_isBusy = false;
    std::stop_source m_stop;
    QThreadPool m_pool;
};

/// Reads them once, and waits. It is not for the thread of the credentials' login.
HubsSettings readHubs(const Credentials& credentials, const ClusterSnapshot& snapshot, const std::stop_token& stop);

} // namespace headroom
