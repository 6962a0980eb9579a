#include "session/recorder.h"
#include "analysis/vitals.h"
#include <cmath>

namespace headroom {
namespace {

constexpr Seconds writeInterval{5};

using Counts = std::map<Series, std::int64_t>;

void note(Counts& counts, Metric metric, const std::string& subject, std::optional<std::int64_t> count) {
    if (count) {
        counts[{metric, subject}] = *count;
    }
}

void addWorkers(Counts& counts, const DaskSummary& cluster) {
    const std::string id = cluster.layout->id();
    note(counts, Metric::DesiredWorkers, id, cluster.desired);
    note(counts, Metric::Workers, id, cluster.connected);
    note(counts, Metric::MinWorkers, id, cluster.min);
    note(counts, Metric::MaxWorkers, id, cluster.max);
    note(counts, Metric::RunningTasks, id, cluster.runningTasks);
    note(counts, Metric::WaitingTasks, id, cluster.waitingTasks);
}

void addReplicas(Counts& counts, const PodAutoscaler& autoscaler) {
    note(counts, Metric::Replicas, autoscaler.path(), autoscaler.current);
    note(counts, Metric::DesiredReplicas, autoscaler.path(), autoscaler.desired);
    note(counts, Metric::MinReplicas, autoscaler.path(), autoscaler.min);
    note(counts, Metric::MaxReplicas, autoscaler.path(), autoscaler.max);
}

Counts countsOf(const ClusterView& view) {
    const Analysis& analysis = *view.analysis;
    const ClusterSnapshot& snapshot = analysis.snapshot();
    const auto isLive = [&](Kind kind) { return snapshot.source(kind).state == SourceState::Live; };
    Counts counts;
    for (const DaskSummary& cluster : view.clusters) {
        if (cluster.isLive) {
            addWorkers(counts, cluster);
        }
    }
    if (isLive(Kind::PodAutoscaler)) {
        std::ranges::for_each(snapshot.podAutoscalers, [&](const auto& each) { addReplicas(counts, *each); });
    }
    if (isLive(Kind::Node)) {
        for (const auto& group : analysis.model.groups()) {
            note(counts, Metric::Nodes, group->name, group->size);
            note(counts, Metric::MinNodes, group->name, group->min);
            note(counts, Metric::MaxNodes, group->name, group->max);
        }
    }
    if (isLive(Kind::Node) && isLive(Kind::Pod)) {
        for (const GpuPool& pool : analysis.gpus) {
            note(counts, Metric::GpusRequested, idOf(pool), pool.requested);
            note(counts, Metric::GpusHealthy, idOf(pool), pool.healthy);
        }
    }
    const Vitals vitals = vitalsOf(view);
    if (isLive(Kind::Pod)) {
        const std::string& ns = snapshot.source(Kind::Pod).onlyNamespace;
        note(counts, Metric::PendingPods, ns, vitals.pendingPods);
        note(counts, Metric::FailedStarts, ns, vitals.failedStarts);
        note(counts, Metric::Users, ns, vitals.users);
    }
    if (isLive(Kind::Node) && isLive(Kind::Pod)) {
        note(counts, Metric::ClusterGpus, "", vitals.gpusRequested);
    }
    if (const auto usd = vitals.cost.value_or(Cost::of(std::nullopt)).known(); usd && isLive(Kind::Node)) {
        note(counts, Metric::CentsPerHour, "", std::llround(*usd * 100));
    }
    return counts;
}

/// Replaces the span that starts at the same time, or adds it.
void put(Timeline& timeline, const Span& span) {
    if (!timeline.empty() && timeline.back().start == span.start) {
        timeline.back() = span;
    } else {
        timeline.push_back(span);
    }
}

} // namespace

Series pendingSeries(const ClusterSnapshot& snapshot) {
    return {Metric::PendingPods, snapshot.source(Kind::Pod).onlyNamespace};
}

Recorder::~Recorder() {
    // A store that refuses the one would refuse the other as slowly.
    if (m_unwritten.empty() || m_store.write(m_unwritten)) {
        std::ignore = m_ledger.flush();
    }
}

std::string Recorder::record(const ClusterView& view) {
    const Time now = view.now;
    const Counts counts = countsOf(view);
    m_hasChange =
        std::erase_if(m_open, [&](const auto& each) { return !counts.contains(each.first); }) > 0 || m_hasChange;
    for (const auto& [series, value] : counts) {
        observe(series, value, now);
    }
    const bool isDue = !m_unwritten.empty() && (m_hasChange || std::chrono::abs(now - m_lastWritten) >= writeInterval);
    Result<std::string> written = isDue ? flush(now) : "";
    const Result<std::string> outcome = m_ledger.record(view).and_then([&] { return written; });
    if (outcome && !isDue) {
        return "";
    }
    const std::string trouble = outcome ? *outcome : "History cannot be saved. " + outcome.error().message;
    return std::exchange(m_lastTrouble, trouble) == trouble ? "" : trouble;
}

void Recorder::observe(const Series& series, std::int64_t value, Time now) {
    const auto [entry, isNew] = m_open.try_emplace(series);
    Span& span = entry->second;
    const bool continues = !isNew && std::chrono::abs(now - span.end) <= longestSilence;
    if (continues) {
        // The server's clock is read to the second, so it can seem to step back.
        now = std::max(now, span.end);
        span.end = now;
        put(m_unwritten[series], span);
    }
    if (continues && value == span.last) {
        return;
    }
    span = {now, now, value, value, value};
    put(m_unwritten[series], span);
    m_hasChange = true;
}

Result<std::string> Recorder::flush(Time now) {
    m_lastWritten = now;
    m_hasChange = false;
    auto written = m_store.write(m_unwritten);
    if (written) {
        m_unwritten.clear();
    }
    if (written && now - m_lastCompacted > compactInterval) {
        m_lastCompacted = now;
        written = m_store.compact(now).and_then([&] { return written; });
    }
    return written;
}

} // namespace headroom
