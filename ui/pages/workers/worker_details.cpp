#include "ui/pages/workers/worker_details.h"

#include "analysis/states.h"
#include "explain/explain.h"
#include "present/document/diagnosis_parts.h"
#include "present/wording.h"
#include "present/worker_output.h"
#include "ui/widgets/chart_overlay.h"
#include "ui/widgets/safe_text.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom {
namespace {

std::string countsText(const DaskSummary& cluster) {
    return fmt::format("{} desired, {} pending, {} running, {} connected", figureOf(cluster.desired),
                       figureOf(cluster.pending), figureOf(cluster.running), figureOf(cluster.connected));
}

std::string boundsSentence(const DaskSummary& cluster) {
    if (cluster.min && cluster.max) {
        return fmt::format("Adaptive, between {} and {}", *cluster.min, *cluster.max);
    }
    if (const auto& gateway = cluster.layout->gateway) {
        return "Known only to its scheduler" +
               (gateway->maxWorkers ? fmt::format("; at most {}", *gateway->maxWorkers) : "");
    }
    return cluster.isFixed ? "None: it has no autoscaler" : "Unknown";
}

doc::Buttons buttonsFor(const DaskSummary& cluster) {
    const Object& object = cluster.layout->object();
    const command::Act finish{RetireRequest{object.ns, object.name}};
    doc::Buttons buttons;
    if (cluster.has(AlertCode::Unfinished)) {
        buttons.buttons.push_back({"Finish the retirement…", finish});
    } else if (!cluster.workers.empty()) {
        buttons.buttons.push_back({"Retire workers…", command::Act{RetireRequest{object.ns, object.name, 1}}});
    }
    BoundsRequest bounds{BoundsRequest::Target::DaskCluster, object.ns, object.name};
    if (const auto& steadier = cluster.steadier) {
        bounds.min = steadier->min;
        bounds.max = steadier->max;
    }
    if (!cluster.isFixed) {
        buttons.buttons.push_back({cluster.steadier ? "Steady it…" : "Bounds…", command::Act{bounds}});
    }
    if (cluster.has(AlertCode::Drift)) {
        buttons.buttons.push_back({"Correct…", finish});
    }
    return buttons;
}

doc::Button causeButton(const PendingPods& pending) {
    return {"Open in Pending", command::Show{{AlertSubject::Kind::PendingPods, pending.id}}};
}

/// Those of the cluster's scheduler, or else of its first pending worker. Null where it has none.
const PendingPods* firstPending(const DaskSummary& cluster, const Analysis& analysis) {
    const auto ofScheduler = std::ranges::find_if(analysis.pendingPods, [&](const PendingPods& pending) {
        return includes(pending.pods, cluster.layout->scheduler.get());
    });
    if (ofScheduler != analysis.pendingPods.end()) {
        return &*ofScheduler;
    }
    const auto pending = std::ranges::find_if(cluster.workers, &WorkerSummary::pending);
    return pending == cluster.workers.end() ? nullptr : pending->pending;
}

} // namespace

Document clusterDetails(const DaskSummary& cluster, const ClusterView& view) {
    const DaskLayout& layout = *cluster.layout;
    const Object& object = layout.object();
    Document document{doc::Heading{
        titleOf(layout), fmt::format("{} cluster in {}", layout.gateway ? "Dask Gateway" : "Dask operator", object.ns),
        cluster.state.severity, cluster.state.word}};
    doc::Items alerts;
    for (const Alert& alert : cluster.alerts) {
        alerts.items.push_back({alert.severity, alert.title, alert.detail});
    }
    if (!cluster.reading->workers) {
        alerts.items.push_back({Severity::Unknown, "What the scheduler knows cannot be seen", cluster.reading->fault});
    }
    if (!alerts.items.empty()) {
        document.emplace_back(std::move(alerts));
    }
    document.emplace_back(buttonsFor(cluster));
    const std::string waiting = cluster.waitingTasks ? fmt::format(", {} waiting", *cluster.waitingTasks) : "";
    const Seconds idleTimeout = layout.operated ? layout.operated->idleTimeout : Seconds(0);
    document.emplace_back(doc::Facts{
        {{"Name", layout.gateway ? object.name : ""},
         {"Owner", cluster.owner},
         {"Age", object.created ? formatDuration(view.now - *object.created) : ""},
         {"Profile", layout.gateway ? layout.gateway->profile : ""},
         {"Bounds", boundsSentence(cluster)},
         {"Runs on", cluster.nodeGroups.empty()
                         ? ""
                         : (cluster.nodeGroups.size() == 1 ? "Group " : "Groups ") + listed(cluster.nodeGroups)},
         {"Ends", idleTimeout > Seconds(0) ? "After " + formatDuration(idleTimeout) + " idle" : ""},
         {"Workers", countsText(cluster)},
         {"Tasks", cluster.runningTasks ? fmt::format("{} running{}", *cluster.runningTasks, waiting) : ""}}});

    if (const PendingPods* pending = firstPending(cluster, *view.analysis)) {
        document.emplace_back(doc::Section{"Why pods are pending"});
        document.emplace_back(doc::Paragraph{explain(pending->diagnosis).summary});
        document.emplace_back(doc::Buttons{{causeButton(*pending)}});
    }
    std::vector<doc::Item> events;
    for (const DaskEvent& event : std::views::reverse(cluster.recent)) {
        events.push_back({severityOf(event.kind), event.text, localTimeText(event.time)});
    }
    addItems(document, "In the last hour", std::move(events), 25);
    return document;
}

Document workerDetails(const WorkerSummary& worker, const DaskSummary& cluster) {
    const Pod* pod = worker.pod();
    Document document{doc::Heading{"Worker", worker.name, worker.state.severity, worker.state.word}};
    doc::Buttons buttons;
    if (worker.unit && worker.unit->deployment) {
        const Object& object = cluster.layout->object();
        buttons.buttons.push_back(
            {"Retire…", command::Act{RetireRequest{object.ns, object.name, std::nullopt, {worker.name}}}});
    }
    if (worker.pending) {
        addAnswer(document, worker.pending->diagnosis);
        buttons.buttons.push_back(causeButton(*worker.pending));
    } else if (!worker.state.detail.empty()) {
        document.emplace_back(doc::Paragraph{worker.state.detail + "."});
    }
    const auto& load = worker.load;
    if (load && load->memoryLimit > 0) {
        document.emplace_back(doc::Bars{{{"Memory", memoryText(*load), static_cast<double>(load->memoryLimit), 0,
                                          static_cast<double>(load->memory)}},
                                        false});
    }
    Strings addresses;
    std::ranges::transform(worker.processes, std::back_inserter(addresses), &ConnectedWorker::address);
    const bool hasGroups = worker.unit && cluster.layout->groups.size() > 1;
    document.emplace_back(doc::Facts{{{"Results", load ? std::to_string(load->results) : ""},
                                      {"Running tasks", load ? std::to_string(load->running) : ""},
                                      {"Address", join(addresses, "\n")},
                                      {"Worker group", hasGroups ? worker.unit->workerGroup : ""},
                                      {"Pod", pod ? pod->name : "None matches it"},
                                      {"Node", pod ? pod->nodeName : ""},
                                      {"Node group", worker.nodeGroup}}});
    buttons.buttons.push_back({"Back", command::Back{}});
    document.emplace_back(std::move(buttons));
    return document;
}

Document autoscalerDetails(const PodAutoscaler& autoscaler) {
    const State state = stateOf(autoscaler);
    Document document{
        doc::Heading{autoscaler.name, "HorizontalPodAutoscaler in " + autoscaler.ns, state.severity, state.word}};
    if (!state.detail.empty()) {
        document.emplace_back(doc::Paragraph{state.detail + "."});
    }
    const BoundsRequest bounds{BoundsRequest::Target::PodAutoscaler, autoscaler.ns, autoscaler.name};
    document.emplace_back(doc::Buttons{{{"Bounds…", command::Act{bounds}}}});
    document.emplace_back(doc::Facts{{{"Scales", autoscaler.target.kind + " " + autoscaler.target.name},
                                      {"Replicas", fmt::format("{} desired, {} present", figureOf(autoscaler.desired),
                                                               figureOf(autoscaler.current))},
                                      {"Bounds", fmt::format("Between {} and {}", autoscaler.min, autoscaler.max)}}});
    return document;
}

} // namespace headroom
