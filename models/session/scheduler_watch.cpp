#include "session/scheduler_watch.h"

#include "core/parallel.h"
#include "dask/scheduler_client.h"
#include "session/background.h"

#include <mutex>

namespace headroom {
namespace {

constexpr int schedulersAtOnce = 8;
constexpr std::chrono::milliseconds shortestPause{1500};
// With many clusters, the API server gets about this long between two schedulers' readings.
constexpr std::chrono::milliseconds pausePerCluster{300};
constexpr int pauseFactorAfterFault = 3;

} // namespace

struct SchedulerWatch::Probe {
    Probe(const Credentials& credentials, const DaskLayout& layout)
        : podUid(layout.scheduler->uid), cluster(credentials, stop.get_token()), scheduler(cluster, layout) {}

    std::string podUid;
    std::stop_source stop;
    ClusterClient cluster;
    SchedulerClient scheduler;
};

SchedulerWatch::SchedulerWatch(Credentials credentials, std::function<void()> onChange)
    : m_credentials(std::move(credentials)) {
    m_pool.setMaxThreadCount(schedulersAtOnce);
    m_announcer.setSingleShot(true);
    m_announcer.setInterval(std::chrono::milliseconds(250));
    connect(&m_announcer, &QTimer::timeout, this, std::move(onChange));
}

SchedulerWatch::~SchedulerWatch() {
    follow({});
    m_pool.waitForDone();
}

void SchedulerWatch::follow(const std::vector<DaskLayout>& clusters) {
    auto old = std::exchange(m_probes, {});
    for (const DaskLayout& layout : clusters) {
        const std::string id = layout.id();
        if (!layout.hasRunningScheduler()) {
            continue;
        }
        if (old.contains(id) && old.at(id)->podUid == layout.scheduler->uid) {
            m_probes.insert(old.extract(id));
        } else {
            ask(id, m_probes[id] = std::make_shared<Probe>(m_credentials, layout));
        }
    }
    for (const auto& [id, probe] : old) {
        probe->stop.request_stop();
        m_readings.erase(id);
    }
}

void SchedulerWatch::ask(const std::string& id, const std::shared_ptr<Probe>& probe) {
    m_pool.start([=, this, self = QPointer<QObject>(this)] {
        const auto reading = std::make_shared<const SchedulerReading>(probe->scheduler.read());
        postToMain(self, [=, this] {
            if (probe->stop.stop_requested()) {
                return;
            }
            m_readings[id] = reading;
            if (!m_announcer.isActive()) {
                m_announcer.start();
            }
            const std::chrono::milliseconds pause = std::max<std::chrono::milliseconds>(
                (m_isCalm ? 2 : 1) * shortestPause, pausePerCluster * std::ssize(m_probes));
            QTimer::singleShot(pause * (reading->workers ? 1 : pauseFactorAfterFault), this,
                               [=, this] { ask(id, probe); });
        });
    });
}

SchedulerReadings readSchedulers(const Credentials& credentials, const std::vector<DaskLayout>& clusters,
                                 const std::stop_token& stop) {
    SchedulerReadings readings;
    std::mutex mutex;
    shareOut(clusters.size(), schedulersAtOnce, [&](Turns& turns) {
        while (const auto turn = turns.take()) {
            if (const DaskLayout& layout = clusters[*turn]; layout.hasRunningScheduler()) {
                ClusterClient cluster(credentials, stop);
                auto reading = std::make_shared<const SchedulerReading>(SchedulerClient(cluster, layout).read());
                const std::scoped_lock lock(mutex);
                readings[layout.id()] = std::move(reading);
            }
        }
    });
    return readings;
}

} // namespace headroom
