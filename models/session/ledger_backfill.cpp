#include "session/ledger_backfill.h"

#include "formats/local_time.h"
#include "history/sample_store.h"
#include "ledger/charge_store.h"
#include "ledger/use_store.h"
#include "platforms/pod_share.h"
#include "session/past_cluster.h"
#include "session/recorder_lock.h"
#include "starts/statistics.h"

#include <fmt/format.h>

namespace headroom {
namespace {

// The steps of one query, times the pods. It bounds the size of an answer.
constexpr std::int64_t mostPodSteps = 400'000;

std::optional<double> valueAt(const std::map<std::string, PastCluster::Values>& all, const std::string& path,
                              std::size_t step) {
    const auto found = all.find(path);
    return found == all.end() ? std::nullopt : found->second[step];
}

Start startOf(const PastCluster::PastPod& past, const PastCluster& cluster) {
    const Pod& pod = past.pod;
    const auto first = static_cast<std::size_t>(std::ranges::find(past.exists, true) - past.exists.begin());
    return {.id = pod.uid.empty() ? fmt::format("{}@{}", pod.path(), formatTime(cluster.stepAt(first).start)) : pod.uid,
            .ns = pod.ns,
            .user = pod.holder.name,
            .profiles = past.profiles,
            .choices = past.choices,
            .requests = pod.requirements.requests};
}

class PastCharges {
public:
    explicit PastCharges(const PastCluster& cluster) : m_cluster(cluster) {
        for (const PastCluster::PastPod& past : cluster.pods) {
            m_residents[past.pod.nodeName].push_back(&past);
        }
        for (std::size_t step = 0; step < cluster.isObserved.size(); ++step) {
            if (!cluster.isObserved[step]) {
                continue;
            }
            m_log.begin(cluster.stepAt(step));
            const bool seesPods =
                std::ranges::any_of(cluster.pods, [&](const auto& each) { return each.exists[step]; });
            for (const PastCluster::PastNode& node : std::views::values(cluster.nodes)) {
                if (node.exists[step]) {
                    chargeNode(node, step, seesPods);
                }
            }
        }
    }

    const ChargeLog& log() const { return m_log; }

private:
    std::size_t enter(Payer payer, const PastCluster::PastNode& node) {
        payer.group = node.group;
        payer.machine = Machine::of(node.node);
        return m_log.enter(payer);
    }

    std::size_t payerOf(const PastCluster::PastPod& past, const PastCluster::PastNode& node) {
        const auto [entry, isNew] = m_payers.try_emplace(&past);
        if (isNew) {
            Payer payer = Payer::of(past.pod);
            payer.profile = past.pod.userPod == UserPod::Server ? choiceLabel(startOf(past, m_cluster)) : "";
            entry->second = enter(std::move(payer), node);
        }
        return entry->second;
    }

    void chargeNode(const PastCluster::PastNode& node, std::size_t step, bool seesPods) {
        std::vector<const PastCluster::PastPod*> pods;
        Resources system;
        for (const PastCluster::PastPod* past : m_residents[node.node.name]) {
            if (past->exists[step] && past->pod.controller) {
                system += past->pod.requirements.requests;
            } else if (past->exists[step]) {
                pods.push_back(past);
            }
        }
        std::vector<ChargeLog::Tenant> tenants;
        for (const PastCluster::PastPod* past : pods) {
            const Resources& requests = past->pod.requirements.requests;
            Hours rate{podShare(requests, node.node, system), gpusHeld(requests, node.node)};
            if (const auto busy =
                    rate.gpu > 0 ? valueAt(m_cluster.use.gpusBusy, past->pod.path(), step) : std::nullopt) {
                rate.measuredGpu = rate.gpu;
                rate.busyGpu = rate.gpu * *busy;
            }
            tenants.push_back({payerOf(*past, node), rate});
        }
        const Payer::Kind rest = pods.empty() && !node.tenants[step] ? Payer::Kind::Idle : Payer::Kind::Unrequested;
        m_log.addNode(tenants, enter({seesPods && !node.node.allocatable.empty() ? rest : Payer::Kind::Unseen}, node));
    }

    const PastCluster& m_cluster;
    std::map<std::string_view, std::vector<const PastCluster::PastPod*>> m_residents;
    std::unordered_map<const PastCluster::PastPod*, std::size_t> m_payers;
    ChargeLog m_log;
};

UseLog useIn(const PastCluster& cluster) {
    UseLog log;
    std::vector<std::pair<const PastCluster::PastPod*, std::string>> servers;
    for (const PastCluster::PastPod& past : cluster.pods) {
        if (past.pod.userPod == UserPod::Server) {
            servers.emplace_back(&past, past.pod.path());
            ServerUse& server = log.subjects.emplace_back(ServerUse::of(startOf(past, cluster)));
            server.wasKilled = past.wasKilled;
            // Readings miss the spike that ends in a kill.
            server.peakMemory = past.wasKilled ? past.memoryLimit : 0;
        }
    }
    for (std::size_t step = 0; step < cluster.isObserved.size(); ++step) {
        UseLog::Stretch stretch{cluster.stepAt(step)};
        bool hasServers = false;
        bool isMeasured = false;
        for (std::size_t position = 0; position < servers.size(); ++position) {
            const auto& [past, path] = servers[position];
            hasServers = hasServers || past->exists[step];
            const auto memory = past->exists[step] ? valueAt(cluster.use.memory, path, step) : std::nullopt;
            isMeasured = isMeasured || memory;
            // Use is known by a pod's name, and a step's reaches back into the life of the last pod of that name.
            const bool isMixed =
                step == 0 ? past->sharesName : !past->exists[step - 1] && valueAt(cluster.use.memory, path, step - 1);
            if (memory && !isMixed) {
                const auto gpuMemory = valueAt(cluster.use.gpuMemory, path, step);
                stretch.values.emplace_back(
                    position,
                    UseSample{std::llround(*memory), valueAt(cluster.use.cores, path, step),
                              valueAt(cluster.use.gpuLoad, path, step),
                              gpuMemory ? std::optional<std::int64_t>(std::llround(*gpuMemory)) : std::nullopt});
            }
        }
        if (cluster.isObserved[step] && (!hasServers || isMeasured)) {
            log.stretches.push_back(std::move(stretch));
        }
    }
    return log;
}

/// The whole steps that are missing and that Prometheus may know, in runs of at most `longest`.
std::vector<Interval> rangesToRead(const std::vector<Interval>& gaps, const TimedValues& knownHours, Seconds longest) {
    const auto floor = [](Time time) { return time - time.time_since_epoch() % PastCluster::step; };
    std::set<Time> steps;
    for (const Time end : std::views::keys(knownHours)) {
        for (const Interval& gap : gaps) {
            const Interval part = gap.within({end - std::chrono::hours(1), end});
            for (Time step = floor(part.start); part.start < part.end && step < part.end; step += PastCluster::step) {
                steps.insert(step);
            }
        }
    }
    std::vector<Interval> ranges;
    for (const Time step : steps) {
        if (ranges.empty() || step - ranges.back().start >= longest) {
            ranges.push_back({step});
        }
        ranges.back().end = step + PastCluster::step;
    }
    return ranges;
}

Result<std::vector<Interval>> gapsOf(const std::string& database, Interval range, Time now) {
    return ChargeStore(database).coverage(range).and_then([&](const Coverage& charged) {
        return UseStore(database).coverage(range).map([&](const Coverage& measured) {
            std::vector<Interval> gaps = charged.gapsIn(range);
            std::ranges::copy(measured.gapsIn(range.within({now - useRetention, now})), std::back_inserter(gaps));
            return gaps;
        });
    });
}

/// Whether a window or a recorder is at work on this history.
bool isBeingRecorded(const std::string& database, Time now) {
    const Interval lately{now - recorderMargin, now};
    return runningRecorder(database) ||
           ChargeStore(database).coverage(lately).value_or(Coverage()).observedIn(lately, Observer::Headroom) >
               Seconds(0);
}

} // namespace

Result<void> fillLedger(Prometheus& prometheus, const ClusterModel& model, const HubsSettings& hubs,
                        const std::string& database, Interval range) {
    using std::chrono::hours;
    const Time now = model.snapshot().now;
    range = range.within({startOfMonth(now, -monthsOfTotals), now - now.time_since_epoch() % PastCluster::step});
    if (range.end > now - recorderMargin && isBeingRecorded(database, now)) {
        range = range.within({range.start, now - recorderMargin});
    }
    const auto gaps = gapsOf(database, range, now);
    if (!gaps || gaps->empty()) {
        return gaps.map([](const auto&) {});
    }
    const auto known = prometheus.queryRange("count(count_over_time(kube_node_info[65m]))",
                                             std::chrono::floor<hours>(range.start) + hours(1),
                                             std::chrono::ceil<hours>(range.end), hours(1));
    if (!known || known->empty()) {
        return known.map([](const auto&) {});
    }
    const Seconds longest = std::clamp<Seconds>(
        PastCluster::step * (mostPodSteps / (std::ssize(model.snapshot().pods) + 1)), PastCluster::step, hours(24));
    const std::vector<Interval> ranges = rangesToRead(*gaps, (*known)[0].values, longest);
    Result<void> done;
    for (auto next = ranges.rbegin(); done && next != ranges.rend(); ++next) {
        done = readPastCluster(prometheus, *next, model, hubs).and_then([&](const PastCluster& cluster) {
            return ChargeStore(database).add(PastCharges(cluster).log(), Observer::Prometheus, now).and_then([&] {
                return next->end > now - useRetention ? UseStore(database).add(useIn(cluster), Observer::Prometheus)
                                                      : Result<void>();
            });
        });
    }
    return done;
}

} // namespace headroom
