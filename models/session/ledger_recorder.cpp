#include "session/ledger_recorder.h"

#include "analysis/cost/cost_summary.h"
#include "analysis/cost/pod_shares.h"
#include "session/recorder.h"
#include "starts/statistics.h"

namespace headroom {
namespace {

using namespace std::chrono_literals;

// Dividing the nodes and writing the result take time for each pod, so a larger cluster does both less often.
constexpr auto chargePausePerPod = 40ms;
constexpr auto writePausePerPod = 200ms;
constexpr Seconds shortestWritePause = 5s;
constexpr Seconds longestLedgerPause = 5min;
// While the disk refuses them. What is dropped stays a gap.
constexpr std::size_t mostUnwrittenValues = 2'000'000;

Seconds pauseFor(const ClusterSnapshot& snapshot, std::chrono::milliseconds perPod) {
    return std::min(std::chrono::floor<Seconds>(perPod * std::ssize(snapshot.pods)), longestLedgerPause);
}

Payer payerOf(const Pod& pod, const ClusterView& view) {
    Payer payer = Payer::of(pod);
    if (const Start* start = pod.userPod == UserPod::Server ? view.starts->of(pod) : nullptr) {
        payer.profile = choiceLabel(*start);
    } else if (const DaskSummary* cluster =
                   payer.kind == Payer::Kind::Dask ? view.cluster(pod.ns + "/" + payer.name) : nullptr) {
        payer.user = cluster->owner;
        const auto& gateway = cluster->layout->gateway;
        payer.profile = gateway && !gateway->profile.empty() ? "Dask: " + gateway->profile : "";
    }
    return payer;
}

Hours rateOf(const Pod& pod, const PodShare& share, const CostSummary& costs) {
    Hours rate{share.node, share.gpus};
    if (const auto use = share.gpus > 0 ? costs.gpusByPod.find(pod.path()) : costs.gpusByPod.end();
        use != costs.gpusByPod.end()) {
        rate.measuredGpu = share.gpus;
        rate.busyGpu = share.gpus * static_cast<double>(use->second.busy) / static_cast<double>(use->second.devices);
    }
    return rate;
}

template <class Log>
bool isTooLong(const Log& log) {
    return log.stretches.size() * log.subjects.size() > mostUnwrittenValues;
}

} // namespace

Result<void> LedgerRecorder::record(const ClusterView& view) {
    const ClusterSnapshot& snapshot = view.analysis->snapshot();
    const auto isLive = [&](Kind kind) { return snapshot.source(kind).state == SourceState::Live; };
    const bool continues = std::chrono::abs(view.now - m_now) <= longestSilence;
    // The server's clock is read to the second, so it can seem to step back.
    const bool stepsBack = !continues && view.now < m_now;
    m_now = continues ? std::max(view.now, m_now) : view.now;
    m_isCharging = m_isCharging && continues && isLive(Kind::Node) && isLive(Kind::Pod);
    m_isSampling = m_isSampling && continues && isLive(Kind::Pod);
    if (m_isCharging) {
        m_charges.extendTo(m_now);
    }
    if (m_isSampling) {
        m_use.stretches.back().end = m_now;
    }

    const Seconds pause = m_writePause.value_or(std::max(pauseFor(snapshot, writePausePerPod), shortestWritePause));
    Result<void> written = stepsBack || m_now - m_written >= pause ? flush() : Result<void>();

    const bool isChargeDue =
        !m_isCharging || (m_charged.lock() != view.costs &&
                          m_charges.observations().stretches.back().length() >= pauseFor(snapshot, chargePausePerPod));
    if (isChargeDue && isLive(Kind::Node) && isLive(Kind::Pod)) {
        chargeNodes(view);
    }
    if (view.use && isLive(Kind::Pod) && (!m_isSampling || m_sampled.lock() != view.use)) {
        sampleServers(view);
    }
    return written;
}

void LedgerRecorder::chargeNodes(const ClusterView& view) {
    const Analysis& analysis = *view.analysis;
    const PodShares shares(analysis);
    const bool seesAllPods = analysis.snapshot().source(Kind::Pod).isComplete();
    m_charges.begin({m_now, m_now});
    m_isCharging = true;
    m_charged = view.costs;
    for (const auto& group : analysis.model.groups()) {
        for (const NodeInfo* nodeInfo : group->nodeInfos) {
            const Machine machine = Machine::of(*nodeInfo->node);
            const auto enter = [&](Payer payer) {
                payer.group = group->name;
                payer.machine = machine;
                return m_charges.enter(payer);
            };
            std::vector<ChargeLog::Tenant> tenants;
            for (const Pod* pod : nodeInfo->pods) {
                if (!pod->isDaemon() && !pod->isStatic()) {
                    tenants.push_back(
                        {enter(payerOf(*pod, view)), rateOf(*pod, shares.of(*pod, *nodeInfo), *view.costs)});
                }
            }
            const Payer::Kind rest = tenants.empty() ? Payer::Kind::Idle : Payer::Kind::Unrequested;
            m_charges.addNode(tenants, enter({seesAllPods ? rest : Payer::Kind::Unseen}));

            if (const auto price = analysis.model.prices().of(machine)) {
                const DatedPrice dated = DatedPrice::of(*price, m_now);
                const auto [known, isNew] = m_prices.try_emplace(machine, dated);
                if (isNew || !std::exchange(known->second, dated).isSameAs(dated)) {
                    m_newPrices[machine] = *price;
                }
            }
        }
    }
}

void LedgerRecorder::sampleServers(const ClusterView& view) {
    if (m_sampled.lock() != view.use) {
        m_sampled = view.use;
        m_sampledAt = view.analysis->snapshot().now;
    }
    m_isSampling = !view.use->pods.empty();
    if (!m_isSampling) {
        return;
    }
    auto& samples = m_use.stretches.emplace_back(UseLog::Stretch{{m_now, m_now}}).values;
    for (const auto& pod : view.analysis->snapshot().pods) {
        const Start* start = pod->userPod == UserPod::Server ? view.starts->of(*pod) : nullptr;
        const auto used = start ? view.use->pods.find(pod->path()) : view.use->pods.end();
        // A reading from before the pod is that of the last pod of its name.
        if (!start || used == view.use->pods.end() || pod->phase != Phase::Running || pod->created > m_sampledAt) {
            continue;
        }
        UseSample sample{used->second[resource::memory].units(), used->second[resource::cpu].toDouble()};
        if (const auto gpu = view.costs->gpusByPod.find(used->first); gpu != view.costs->gpusByPod.end()) {
            const std::optional<Quantity>& memory = gpu->second.memoryUsed;
            sample.gpuLoad = gpu->second.load;
            sample.gpuMemory = memory ? std::optional(memory->units()) : std::nullopt;
        }
        const auto [entry, isNew] = m_servers.try_emplace(start->id, m_use.subjects.size());
        if (isNew) {
            m_use.subjects.push_back(ServerUse::of(*start));
        }
        samples.emplace_back(entry->second, sample);
    }
}

Result<void> LedgerRecorder::flush() {
    m_written = m_now;
    const bool hasNews = !m_charges.observations().stretches.empty() || !m_use.stretches.empty();
    Result<void> done = m_newPrices.empty() ? Result<void>() : m_chargeStore.notePrices(m_newPrices, m_now);
    if (done && !m_charges.observations().stretches.empty()) {
        m_newPrices.clear();
        done = m_chargeStore.add(m_charges, Observer::Headroom, m_now);
    }
    if (done || isTooLong(m_charges.observations())) {
        m_charges = {};
        m_isCharging = false;
    }
    done = done.and_then(
        [&] { return m_use.stretches.empty() ? Result<void>() : m_useStore.add(m_use, Observer::Headroom); });
    if (done || isTooLong(m_use)) {
        m_use = {};
        m_servers.clear();
        m_isSampling = false;
    }
    if (done && hasNews && m_now - m_compacted > compactInterval) {
        m_compacted = m_now;
        done = m_chargeStore.compact(m_now).and_then([&] { return m_useStore.compact(m_now); });
    }
    return done;
}

} // namespace headroom
