#include "session/hub_watch.h"

#include "profiles/deployed.h"
#include "session/background.h"
#include "starts/sighting.h"

namespace headroom {
namespace {

constexpr std::chrono::hours hubPause{1};
constexpr std::chrono::minutes hubRetryPause{1};
// A Secret that cannot be parsed fails like a busy server does, but for good.
constexpr int mostHubFailures = 10;

/// The namespaces that have a hub, servers or events of some, each with the name of its newest hub pod.
std::map<std::string, std::string> hubsIn(const ClusterSnapshot& snapshot) {
    std::map<std::string, std::string> hubs;
    const auto note = [&](const auto& pod) {
        if (pod->userPod == UserPod::Server) {
            hubs.try_emplace(pod->ns);
        }
    };
    std::ranges::for_each(snapshot.pods, note);
    std::ranges::for_each(snapshot.finishedPods, note);
    std::ranges::for_each(snapshot.deletedPods, note, &DeletedPod::pod);
    for (const auto& event : snapshot.events) {
        if (event->subject.kind == "Pod" && !hubs.contains(event->subjectNamespace) &&
            event->subject.name.starts_with("jupyter-") && userPodNamed(event->subject.name) == UserPod::Server) {
            hubs.try_emplace(event->subjectNamespace);
        }
    }
    for (const auto& pod : snapshot.pods) {
        if (!pod->deleting && pod->userPod == UserPod::None && contains(pod->name, "hub") && isHub(*pod)) {
            hubs[pod->ns] = pod->name;
        }
    }
    return hubs;
}

Result<std::shared_ptr<const HubSettings>> readHub(ClusterClient& cluster, const ClusterSnapshot& snapshot,
                                                   const std::string& ns) {
    return readHubSettings(cluster, soleHubRelease(snapshot, ns).value_or(HubRelease{ns}))
        .map([](HubSettings settings) { return std::make_shared<const HubSettings>(std::move(settings)); });
}

} // namespace

HubWatch::HubWatch(Credentials credentials, std::function<void()> onChange)
    : m_credentials(std::move(credentials)), m_onChange(std::move(onChange)) {
    m_pool.setMaxThreadCount(1);
}

HubWatch::~HubWatch() {
    m_stop.request_stop();
    m_pool.waitForDone();
}

void HubWatch::follow(const std::shared_ptr<const ClusterSnapshot>& snapshot) {
    if (snapshot == m_followed.lock() || snapshot->source(Kind::Pod).state != SourceState::Live ||
        snapshot->source(Kind::Deployment).state == SourceState::Loading || m_isBusy.exchange(true)) {
        return;
    }
    m_followed = snapshot;
    m_pool.start([this, snapshot] {
        const bool isSettled = read(snapshot);
        m_isBusy = false;
        postToMain(this, [this, isSettled] {
            if (isSettled && !std::exchange(m_hasRead, true)) {
                m_onChange();
            }
        });
    });
}

bool HubWatch::read(const std::shared_ptr<const ClusterSnapshot>& snapshot) {
    std::optional<ClusterClient> cluster;
    const auto hubs = hubsIn(*snapshot);
    for (const auto& [ns, hubPod] : hubs) {
        Reading& reading = m_readings[ns];
        if (std::exchange(reading.hubPod, hubPod) == hubPod && !reading.next.hasExpired()) {
            continue;
        }
        const auto settings =
            readHub(cluster ? *cluster : cluster.emplace(m_credentials, m_stop.get_token()), *snapshot, ns);
        const bool isAnswered =
            settings || settings.error().stage == Stage::Forbidden || settings.error().stage == Stage::NotFound;
        reading.next.setRemainingTime(isAnswered ? hubPause : hubRetryPause);
        reading.failures = isAnswered ? 0 : reading.failures + 1;
        if (settings) {
            postToMain(this, [this, name = ns, found = *settings] {
                m_settings[name] = found;
                m_onChange();
            });
        }
    }
    return std::ranges::all_of(hubs, [this](const auto& each) {
        const int failures = m_readings[each.first].failures;
        return failures == 0 || failures >= mostHubFailures;
    });
}

HubsSettings readHubs(const Credentials& credentials, const ClusterSnapshot& snapshot, const std::stop_token& stop) {
    HubsSettings hubs;
    ClusterClient cluster(credentials, stop);
    for (const auto& [ns, hubPod] : hubsIn(snapshot)) {
        if (const auto settings = readHub(cluster, snapshot, ns)) {
            hubs[ns] = *settings;
        }
    }
    return hubs;
}

} // namespace headroom
