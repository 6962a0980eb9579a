#include "present/worker_output.h"

#include "analysis/dask/dask_alerts.h"
#include "present/json_parts.h"
#include "present/namespace_filter.h"
#include "present/terminal_text.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string_view causeOf(const WorkerSummary& worker) {
    return worker.pending ? causeCode(worker.pending->diagnosis.cause()) : "";
}

Json workerJson(const WorkerSummary& worker) {
    const auto load = [&](std::int64_t WorkerLoad::* figure) {
        return worker.load ? Json(*worker.load.*figure) : Json();
    };
    const Pod* pod = worker.pod();
    return {{"name", worker.name},
            {"state", lowered(worker.state.word)},
            {"workerGroup", textOrNull(worker.unit ? worker.unit->workerGroup : "")},
            {"pod", textOrNull(pod ? pod->name : "")},
            {"node", textOrNull(pod ? pod->nodeName : "")},
            {"group", textOrNull(worker.nodeGroup)},
            {"addresses", listOf(worker.processes, &ConnectedWorker::address)},
            {"memory", load(&WorkerLoad::memory)},
            {"memoryLimit", load(&WorkerLoad::memoryLimit)},
            {"results", load(&WorkerLoad::results)},
            {"runningTasks", load(&WorkerLoad::running)},
            {"cause", textOrNull(causeOf(worker))}};
}

Json steadyJson(const SteadyBounds& bounds) {
    const auto& price = bounds.workerPrice;
    return {{"minimum", bounds.min},
            {"maximum", bounds.max},
            {"extraUsdPerHour", price ? Json(price->usdPerHour * bounds.extraWorkers) : Json()},
            {"costUpperBound", price && price->isUpperBound},
            {"lostResults", bounds.lostResults},
            {"savedResults", bounds.savedResults}};
}

Json clusterJson(const DaskSummary& cluster) {
    const Object& object = cluster.layout->object();
    return {{"namespace", object.ns},
            {"name", object.name},
            {"kind", cluster.layout->gateway ? "gateway" : "operator"},
            {"owner", textOrNull(cluster.owner)},
            {"created", object.created ? Json(formatTime(*object.created)) : Json()},
            {"desired", orNull(cluster.desired)},
            {"pending", orNull(cluster.pending)},
            {"running", orNull(cluster.running)},
            {"connected", orNull(cluster.connected)},
            {"minimum", orNull(cluster.min)},
            {"maximum", orNull(cluster.max)},
            {"suggestedBounds", cluster.steadier ? steadyJson(*cluster.steadier) : Json()},
            {"runningTasks", orNull(cluster.runningTasks)},
            {"waitingTasks", orNull(cluster.waitingTasks)},
            {"groups", cluster.nodeGroups},
            {"schedulerFault", textOrNull(cluster.reading->fault)},
            {"flags", listOf(cluster.alerts,
                             [](const Alert& alert) {
                                 return Json{{"code", alertName(alert.code.value())}, {"message", alert.detail}};
                             })},
            {"workers", listOf(cluster.workers, workerJson)}};
}

std::string clusterText(const DaskSummary& cluster) {
    std::string text = "\n" + cluster.layout->id() + "\n";
    for (const Alert& alert : cluster.alerts) {
        text += paragraph(fmt::format("{}: {}", alert.title, alert.detail));
    }
    if (!cluster.reading->workers) {
        text += paragraph("The scheduler was not reached. " + cluster.reading->fault);
    }
    std::vector<Strings> rows{{"WORKER", "STATE", "MEMORY", "RESULTS", "TASKS", "NODE"}};
    const std::string none = cluster.reading->workers ? notApplicable : unknownFigure;
    for (const WorkerSummary& worker : cluster.workers) {
        const auto& load = worker.load;
        const std::string cause = worker.pending ? fmt::format(" ({})", causeOf(worker)) : "";
        rows.push_back({worker.name, lowered(worker.state.word) + cause, load ? memoryText(*load) : none,
                        load ? std::to_string(load->results) : none, load ? std::to_string(load->running) : none,
                        worker.pod() ? worker.pod()->nodeName : ""});
    }
    return text + (cluster.workers.empty() ? paragraph("It has no workers.") : table(rows, "  "));
}

} // namespace

Json workersJson(const ClusterView& view, const std::string& ns) {
    Json json = document(*view.analysis, "clusters", Json::array());
    for (const DaskSummary& cluster : view.clusters) {
        if (passesFilter(cluster.layout->object().ns, ns)) {
            json["clusters"].push_back(clusterJson(cluster));
        }
    }
    Json& autoscalers = json["podAutoscalers"] = Json::array();
    for (const auto& each : view.analysis->snapshot().podAutoscalers) {
        if (passesFilter(each->ns, ns)) {
            autoscalers.push_back({{"namespace", each->ns},
                                   {"name", each->name},
                                   {"target", each->target.kind + "/" + each->target.name},
                                   {"replicas", orNull(each->current)},
                                   {"desired", orNull(each->desired)},
                                   {"minimum", each->min},
                                   {"maximum", each->max}});
        }
    }
    return json;
}

std::string workersText(const ClusterView& view, const std::string& ns) {
    const ClusterSnapshot& snapshot = view.analysis->snapshot();
    std::vector<Strings> rows{
        {"CLUSTER", "OWNER", "AGE", "DESIRED", "PENDING", "RUNNING", "CONNECTED", "BOUNDS", "GROUP"}};
    std::string details;
    for (const DaskSummary& cluster : view.clusters) {
        if (const Object& object = cluster.layout->object(); passesFilter(object.ns, ns)) {
            rows.push_back({object.path(), cluster.owner.empty() ? notApplicable : cluster.owner,
                            formatDuration(snapshot.ageOf(object)), figureOf(cluster.desired),
                            figureOf(cluster.pending), figureOf(cluster.running), figureOf(cluster.connected),
                            boundsText(cluster), join(cluster.nodeGroups, ",")});
            details += clusterText(cluster);
        }
    }
    std::vector<Strings> autoscalers{{"HORIZONTALPODAUTOSCALER", "TARGET", "REPLICAS", "DESIRED", "BOUNDS"}};
    for (const auto& each : snapshot.podAutoscalers) {
        if (passesFilter(each->ns, ns)) {
            autoscalers.push_back({each->path(), each->target.kind + "/" + each->target.name, figureOf(each->current),
                                   figureOf(each->desired), fmt::format("{}–{}", each->min, each->max)});
        }
    }
    return (rows.size() > 1 ? table(rows) + details : "No Dask cluster was found.\n") +
           (autoscalers.size() > 1 ? "\n" + table(autoscalers) : "");
}

Json historyJson(const std::string& context, const Timelines& timelines, const DaskEvents& events) {
    Json samples = Json::array();
    for (const auto& [series, timeline] : timelines) {
        for (const Span& span : timeline) {
            samples.push_back({{"metric", metricName(series.metric)},
                               {"subject", series.subject},
                               {"start", formatTime(span.start)},
                               {"end", formatTime(span.end)},
                               {"value", span.last},
                               {"low", span.low},
                               {"high", span.high}});
        }
    }
    return {
        {"schema", jsonSchema},
        {"context", context},
        {"samples", samples},
        {"events", listOf(events, [](const DaskEvent& event) {
             return Json{
                 {"time", formatTime(event.time)},     {"subject", event.subject}, {"kind", daskEventName(event.kind)},
                 {"worker", textOrNull(event.worker)}, {"count", event.count},     {"message", event.text + "."}};
         })}};
}

Seconds observedIn(const Timeline& timeline, const Interval& range) {
    Seconds total{0};
    std::ranges::for_each(timeline, [&](const Span& span) { total += range.within({span.start, span.end}).length(); });
    return total;
}

std::string historyText(const Timelines& timelines, const DaskEvents& events) {
    std::vector<Strings> rows{{"METRIC", "SUBJECT", "LOW", "HIGH", "LAST", "LAST SEEN", "OBSERVED"}};
    for (const auto& [series, timeline] : timelines) {
        rows.push_back({std::string(metricName(series.metric)), series.subject,
                        std::to_string(std::ranges::min(timeline, {}, &Span::low).low),
                        std::to_string(std::ranges::max(timeline, {}, &Span::high).high),
                        std::to_string(timeline.back().last), formatTime(timeline.back().end),
                        formatDuration(observedIn(timeline))});
    }
    std::vector<Strings> lines{{"TIME", "CLUSTER", "EVENT"}};
    for (const DaskEvent& event : events) {
        lines.push_back({formatTime(event.time), event.subject, event.text});
    }
    return (timelines.empty() ? "No samples were recorded in that time. The window records them while it is open.\n"
                              : table(rows)) +
           (events.empty() ? "" : "\n" + table(lines));
}

std::string titleOf(const DaskLayout& layout) {
    return layout.gateway ? "gateway " + layout.gateway->name.substr(0, 6) : layout.object().name;
}

std::string boundsText(const DaskSummary& cluster) {
    if (cluster.min && cluster.max) {
        return fmt::format("{}–{}", *cluster.min, *cluster.max);
    }
    return cluster.isFixed ? "fixed" : unknownFigure;
}

std::string memoryText(const WorkerLoad& load) {
    const Quantity used = Quantity::fromUnits(load.memory);
    return load.memoryLimit > 0 ? resource::roundedShare(resource::memory, used, Quantity::fromUnits(load.memoryLimit))
                                : resource::rounded(resource::memory, used);
}

} // namespace headroom
