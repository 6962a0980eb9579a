#include "session/backfill.h"

#include "session/recorder.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using namespace std::chrono_literals;
using Queries = std::map<Series, std::string>;

// Prometheus answers with at most 11,000 points.
constexpr Seconds fineRange = 24h;
constexpr Seconds fineStep = 1min;
constexpr Seconds coarseStep = 15min;
constexpr double largestCount = 1e9;

// `max by` and `count by` keep a second replica of kube-state-metrics from doubling a count.
void addGroup(Queries& queries, const NodeGroup& group, const Analysis& analysis) {
    if (group.selector.size() != 1) {
        return;
    }
    const std::string key = "label_" + metricSpelling(group.selector.begin()->first);
    const std::string nodes =
        fmt::format("count by (node) (kube_node_labels{{{}={}}})", key, promQuoted(group.selector.begin()->second));
    // No series means no nodes only while the label is known to be exported.
    const std::string none = fmt::format(R"(0 * count(kube_node_labels{{{}!=""}}))", key);
    queries[{Metric::Nodes, group.name}] = fmt::format("count({}) or {}", nodes, none);
    for (const GpuPool& pool : analysis.gpus) {
        const auto isAlike = [&](const GpuPool& other) {
            return other.group == pool.group && other.resource == pool.resource;
        };
        if (pool.group != group.name || pool.kind == GpuKind::Dra ||
            std::ranges::count_if(analysis.gpus, isAlike) > 1) {
            continue;
        }
        const std::string name = promQuoted(metricSpelling(pool.resource));
        queries[{Metric::GpusHealthy, idOf(pool)}] =
            fmt::format("sum(max by (node) (kube_node_status_allocatable{{resource={}}}) and on (node) {}) "
                        "or {} * count(kube_node_status_allocatable)",
                        name, nodes, none);
        queries[{Metric::GpusRequested, idOf(pool)}] = fmt::format(
            "sum(max by (namespace, pod, container, node) (kube_pod_container_resource_requests{{resource={}}}) "
            R"(and on (node) {} unless on (namespace, pod) kube_pod_status_phase{{phase=~"Succeeded|Failed"}} == 1) )"
            "or {} * count(kube_pod_container_resource_requests)",
            name, nodes, none);
    }
}

Queries queriesOf(const Analysis& analysis) {
    const ClusterSnapshot& snapshot = analysis.snapshot();
    Queries queries;
    for (const auto& group : analysis.model.groups()) {
        addGroup(queries, *group, analysis);
    }
    const Series pending = pendingSeries(snapshot);
    queries[pending] = fmt::format(
        R"(sum(max by (namespace, pod) (kube_pod_status_phase{{phase="Pending",pod!~".*(placeholder|overprovision).*"{}}})))",
        pending.subject.empty() ? "" : ",namespace=" + promQuoted(pending.subject));
    for (const auto& autoscaler : snapshot.podAutoscalers) {
        for (const auto& [metric, name] : {std::pair(Metric::Replicas, "status_current"),
                                           {Metric::DesiredReplicas, "status_desired"},
                                           {Metric::MinReplicas, "spec_min"},
                                           {Metric::MaxReplicas, "spec_max"}}) {
            queries[{metric, autoscaler->path()}] =
                fmt::format("max(kube_horizontalpodautoscaler_{}_replicas{{namespace={},horizontalpodautoscaler={}}})",
                            name, promQuoted(autoscaler->ns), promQuoted(autoscaler->name));
        }
    }
    for (const DaskLayout& cluster : analysis.dask) {
        if (cluster.scheduler) {
            // Old schedulers have the state "connected", beside others that overlap it.
            queries[{Metric::Workers, cluster.id()}] = fmt::format(
                R"(max(dask_scheduler_workers{{{0},state="connected"}}) or sum(max by (state) (dask_scheduler_workers{{{0}}})))",
                fmt::format("namespace={},pod={}", promQuoted(cluster.scheduler->ns),
                            promQuoted(cluster.scheduler->name)));
        }
    }
    return queries;
}

std::vector<Interval> gapsIn(const Timeline& known, Time from, Time to) {
    std::vector<Interval> gaps;
    for (const Span& span : known) {
        if (from < std::min(span.start, to)) {
            gaps.push_back({from, std::min(span.start, to)});
        }
        // A span is stored under its start, so no other may begin there.
        from = std::max({from, span.end, span.start + 1s});
    }
    if (from < to) {
        gaps.push_back({from, to});
    }
    return gaps;
}

Result<void> fillSeries(Prometheus& prometheus, const SampleStore& store, const Queries::value_type& query,
                        Interval range, Seconds step) {
    const Series& series = query.first;
    return store.read({series}, range.start - step, range.end + step).and_then([&](Timelines known) -> Result<void> {
        auto gaps = gapsIn(known[series], range.start, range.end);
        std::erase_if(gaps, [&](const Interval& gap) { return gap.length() < step; });
        if (gaps.empty()) {
            return {};
        }
        const Time to = gaps.back().end;
        const Time from = to - (to - gaps.front().start + step - 1s) / step * step;
        return prometheus.queryRange(query.second, from, to, step)
            .and_then([&](const std::vector<TimeSeries>& found) -> Result<void> {
                const Timeline spans =
                    spansForGaps(found.empty() ? TimedValues() : found[0].values, step, known[series]);
                return spans.empty() ? Result<void>() : store.write({{series, spans}}).map([](const std::string&) {});
            });
    });
}

} // namespace

Timeline spansForGaps(const TimedValues& values, Seconds step, const Timeline& known) {
    Timeline steps;
    for (std::size_t next = 1; next < values.size(); ++next) {
        const auto& [start, value] = values[next - 1];
        if (values[next].first - start > step || value < 0 || value > largestCount) {
            continue;
        }
        const std::int64_t count = std::llround(value);
        if (!steps.empty() && steps.back().end == start && steps.back().last == count) {
            steps.back().end = values[next].first;
        } else {
            steps.push_back({start, values[next].first, count, count, count});
        }
    }
    Timeline spans;
    for (const Span& span : steps) {
        for (const auto& [start, end] : gapsIn(known, span.start, span.end)) {
            spans.push_back({start, end, span.low, span.high, span.last});
        }
    }
    return spans;
}

Result<void> fillHistory(Prometheus& prometheus, const Analysis& analysis, const SampleStore& store, Time from,
                         Time to) {
    const Queries queries = queriesOf(analysis);
    const Time recent = std::max(from, to - fineRange);
    for (const auto& [range, step] :
         {std::pair(Interval{recent, to}, fineStep), {Interval{from, recent}, coarseStep}}) {
        for (const auto& query : queries) {
            if (auto filled = fillSeries(prometheus, store, query, range, step); !filled) {
                return filled;
            }
        }
    }
    return {};
}

} // namespace headroom
