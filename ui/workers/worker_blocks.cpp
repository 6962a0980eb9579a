#include "ui/workers/worker_blocks.h"

#include "analysis/states.h"
#include "present/wording.h"
#include "present/worker_output.h"
#include "ui/common/chart_overlay.h"
#include "ui/common/diagnosis_blocks.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom::workers {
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

block::Buttons buttonsFor(const DaskSummary& cluster) {
    block::Buttons buttons;
    if (cluster.has(AlertCode::Unfinished)) {
        buttons.buttons.push_back({"Finish the retirement…", finishAction});
    } else if (!cluster.workers.empty()) {
        buttons.buttons.push_back({"Retire workers…", retireAction});
    }
    if (!cluster.isFixed) {
        buttons.buttons.push_back({"Bounds…", boundsAction});
    }
    if (cluster.has(AlertCode::Drift)) {
        buttons.buttons.push_back({"Mend…", finishAction});
    }
    return buttons;
}

} // namespace

const PendingPods* firstProblem(const DaskSummary& cluster, const Analysis& analysis) {
    const auto ofScheduler = std::ranges::find_if(analysis.pendingPods, [&](const PendingPods& pending) {
        return includes(pending.pods, cluster.layout->scheduler.get());
    });
    if (ofScheduler != analysis.pendingPods.end()) {
        return &*ofScheduler;
    }
    const auto pending = std::ranges::find_if(cluster.workers, &WorkerSummary::pending);
    return pending == cluster.workers.end() ? nullptr : pending->pending;
}

Blocks clusterBlocks(const DaskSummary& cluster, const ClusterView& view) {
    const DaskLayout& layout = *cluster.layout;
    const Object& object = layout.object();
    Blocks blocks{block::Heading{
        titleOf(layout), fmt::format("{} cluster in {}", layout.gateway ? "Dask Gateway" : "Dask operator", object.ns),
        cluster.state.severity, cluster.state.word}};
    block::Items alerts;
    for (const DaskAlert& alert : cluster.alerts) {
        alerts.items.push_back({alert.state.severity, alert.state.word, alert.state.detail + "."});
    }
    if (!cluster.reading->workers) {
        alerts.items.push_back({Severity::Unknown, "What the scheduler knows cannot be seen", cluster.reading->fault});
    }
    if (!alerts.items.empty()) {
        blocks.emplace_back(std::move(alerts));
    }
    blocks.emplace_back(buttonsFor(cluster));
    const std::string waiting = cluster.waitingTasks ? fmt::format(", {} waiting", *cluster.waitingTasks) : "";
    const Seconds idleTimeout = layout.operated ? layout.operated->idleTimeout : Seconds(0);
    blocks.emplace_back(block::Facts{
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

    if (const PendingPods* pending = firstProblem(cluster, *view.analysis)) {
        blocks.emplace_back(block::Section{"Why pods are pending"});
        blocks.emplace_back(block::Paragraph{pending->diagnosis.summary});
        blocks.emplace_back(block::Buttons{{{"Open in Pending", causeAction}}});
    }
    std::vector<block::Item> events;
    for (const DaskEvent& event : std::views::reverse(cluster.recent)) {
        events.push_back({severityOf(event.kind), event.text, localTimeText(event.time)});
    }
    addItems(blocks, "In the last hour", std::move(events), 25);
    return blocks;
}

Blocks workerBlocks(const WorkerSummary& worker, const DaskSummary& cluster) {
    const Pod* pod = worker.pod();
    Blocks blocks{block::Heading{"Worker", worker.name, worker.state.severity, worker.state.word}};
    block::Buttons buttons;
    if (worker.unit && worker.unit->deployment) {
        buttons.buttons.push_back({"Retire…", retireAction});
    }
    if (worker.pending) {
        addAnswer(blocks, worker.pending->diagnosis);
        buttons.buttons.push_back({"Open in Pending", causeAction});
    } else if (!worker.state.detail.empty()) {
        blocks.emplace_back(block::Paragraph{worker.state.detail + "."});
    }
    const auto& load = worker.load;
    if (load && load->memoryLimit > 0) {
        blocks.emplace_back(block::Bars{{{"Memory", memoryText(*load), static_cast<double>(load->memoryLimit), 0,
                                          static_cast<double>(load->memory)}},
                                        false});
    }
    Strings addresses;
    std::ranges::transform(worker.processes, std::back_inserter(addresses), &ConnectedWorker::address);
    const bool hasGroups = worker.unit && cluster.layout->groups.size() > 1;
    blocks.emplace_back(block::Facts{{{"Results", load ? std::to_string(load->results) : ""},
                                      {"Running tasks", load ? std::to_string(load->running) : ""},
                                      {"Address", join(addresses, "\n")},
                                      {"Worker group", hasGroups ? worker.unit->workerGroup : ""},
                                      {"Pod", pod ? pod->name : "None matches it"},
                                      {"Node", pod ? pod->nodeName : ""},
                                      {"Node group", worker.nodeGroup}}});
    buttons.buttons.push_back({"Back", backAction});
    blocks.emplace_back(std::move(buttons));
    return blocks;
}

Blocks autoscalerBlocks(const PodAutoscaler& autoscaler) {
    const State state = stateOf(autoscaler);
    Blocks blocks{
        block::Heading{autoscaler.name, "HorizontalPodAutoscaler in " + autoscaler.ns, state.severity, state.word}};
    if (!state.detail.empty()) {
        blocks.emplace_back(block::Paragraph{state.detail + "."});
    }
    blocks.emplace_back(block::Buttons{{{"Bounds…", boundsAction}}});
    blocks.emplace_back(block::Facts{{{"Scales", autoscaler.target.kind + " " + autoscaler.target.name},
                                      {"Replicas", fmt::format("{} desired, {} present", figureOf(autoscaler.desired),
                                                               figureOf(autoscaler.current))},
                                      {"Bounds", fmt::format("Between {} and {}", autoscaler.min, autoscaler.max)}}});
    return blocks;
}

} // namespace headroom::workers
