#include "present/capacity/chapters.h"

#include "present/document/parts.h"
#include "present/worker_output.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostCharts = 24;
constexpr std::size_t mostEvents = 200;

/// The metrics that share a chart. The first is the one that it is about.
struct Family {
    std::string_view title;
    std::vector<std::tuple<Metric, std::string_view, doc::Curve::Role>> curves;
};

const std::vector<Family>& families() {
    using enum doc::Curve::Role;
    static const std::vector<Family> all{
        {"Pending pods", {{Metric::PendingPods, "pending", Main}}},
        {"Workers of",
         {{Metric::DesiredWorkers, "desired", Second},
          {Metric::Workers, "connected", Main},
          {Metric::MinWorkers, "minimum", Bound},
          {Metric::MaxWorkers, "maximum", Bound}}},
        {"Nodes of",
         {{Metric::Nodes, "nodes", Main}, {Metric::MinNodes, "minimum", Bound}, {Metric::MaxNodes, "maximum", Bound}}},
        {"GPUs requested on", {{Metric::GpusRequested, "requested", Main}, {Metric::GpusHealthy, "healthy", Bound}}},
        {"Replicas of",
         {{Metric::Replicas, "present", Main},
          {Metric::MinReplicas, "minimum", Bound},
          {Metric::MaxReplicas, "maximum", Bound}}}};
    return all;
}

doc::Chart chartOf(const Family& family, const Series& series, const Past& past) {
    const Strings parts = split(series.subject, "|");
    // A GPU pool is stored as its group, resource, kind and model.
    std::string subject = parts.size() > 1 ? fmt::format("{} ({})", parts[0], parts[1]) : series.subject;
    subject = series.metric == Metric::PendingPods && !subject.empty() ? "in " + subject : subject;
    doc::Chart chart{std::string(trimmed(fmt::format("{} {}", family.title, subject))), past.from, past.to};
    for (const auto& [metric, name, role] : family.curves) {
        if (const auto found = past.timelines.find({metric, series.subject}); found != past.timelines.end()) {
            chart.curves.push_back({std::string(name), role, found->second});
        }
    }
    if (series.metric == Metric::DesiredWorkers) {
        std::ranges::copy_if(past.events, std::back_inserter(chart.events),
                             [&](const DaskEvent& each) { return each.subject == series.subject; });
    }
    return chart;
}

void addEvents(Document& parts, const DaskEvents& events) {
    auto table = doc::Table::withColumns({"Cluster", "Time", "Detail"});
    for (const DaskEvent& event : events | std::views::reverse) {
        if (event.kind != DaskEventKind::Scaled && table.rows.size() < mostEvents) {
            const Severity mild = event.kind == DaskEventKind::Retired ? Severity::Good : Severity::Warning;
            table.addRow({event.subject, utcText(event.time), event.text + "."},
                         event.kind == DaskEventKind::Lost ? Severity::Critical : mild);
        }
    }
    if (!table.rows.empty()) {
        parts.emplace_back(doc::Paragraph{table.rows.size() < mostEvents
                                              ? "Workers that went:"
                                              : fmt::format("The last {} workers that went:", mostEvents)});
        parts.emplace_back(std::move(table));
    }
}

} // namespace

Document historyParts(const ReportOrder& order, const Past& past) {
    if (past.timelines.empty()) {
        return {doc::Paragraph{order.database.empty()
                                   ? "A dump has no history."
                                   : fmt::format("No count is on record from {} to {}. Counts are kept for 30 days.",
                                                 utcText(past.from), utcText(past.to))}};
    }
    Time start = past.to;
    for (const auto& [series, timeline] : past.timelines) {
        start = timeline.empty() ? start : std::min(start, timeline.front().start);
    }
    // A day's axis would hide the only ten minutes that were seen.
    start = std::min(std::max(start, past.from), past.to - std::chrono::minutes(1));
    Document parts{doc::Paragraph{
        fmt::format("From {} to {}. Time that was not observed is a gap. Only the counts that changed are charted.",
                    utcText(past.from), utcText(past.to)),
        TextStyle::Muted}};
    auto table = doc::Table::withColumns({"Count", "Lowest", "Highest", "Last", "Observed"}, 1);
    for (const Family& family : families()) {
        for (const auto& [series, timeline] : past.timelines) {
            if (series.metric != std::get<Metric>(family.curves[0]) || timeline.empty()) {
                continue;
            }
            doc::Chart chart = chartOf(family, series, past);
            chart.from = start;
            const std::int64_t low = std::ranges::min(timeline, {}, &Span::low).low;
            const std::int64_t high = std::ranges::max(timeline, {}, &Span::high).high;
            const std::string counting = series.metric == Metric::DesiredWorkers ? ", desired" : "";
            const Seconds observed = observedIn(timeline, {past.from, past.to});
            table.addCells({{chart.title + counting},
                            countCell(low),
                            countCell(high),
                            countCell(timeline.back().last),
                            durationCell(observed, formatDuration(observed), "Observed (seconds)")});
            if ((low != high || !chart.events.empty()) && parts.size() <= mostCharts) {
                parts.emplace_back(std::move(chart));
            }
        }
    }
    parts.emplace_back(std::move(table));
    addEvents(parts, past.events);
    return parts;
}

Document actionParts(const ReportOrder& order, const Past& past) {
    if (past.actions.empty()) {
        return {doc::Paragraph{order.database.empty()
                                   ? "A dump has no action log."
                                   : fmt::format("No action was taken from this computer from {} to {}.",
                                                 utcText(past.from), utcText(past.to))}};
    }
    auto table = doc::Table::withColumns({"Action", "Time", "Outcome", "Detail"});
    for (const LoggedAction& action : past.actions) {
        const Severity other = action.outcome == Outcome::Failed ? Severity::Critical : Severity::Warning;
        Strings said = split(action.plan, "\n");
        std::erase_if(said, [](const std::string& line) { return !contains(line, " → "); });
        said.emplace_back(before(action.receipt, "\n"));
        table.addRow({action.title, utcText(action.time), std::string(outcomeName(action.outcome)), join(said, ". ")},
                     action.outcome == Outcome::Done ? Severity::Good : other);
    }
    return {std::move(table)};
}

} // namespace headroom
