#include "ui/pages/workers/workers_page.h"

#include "analysis/states.h"
#include "present/wording.h"
#include "present/worker_output.h"
#include "ui/pages/workers/worker_details.h"
#include "ui/workspace/history_view.h"

#include <QSplitter>

#include <fmt/format.h>

namespace headroom {
namespace {

std::string idOf(const PodAutoscaler& autoscaler) {
    return "hpa " + autoscaler.path();
}

doc::Row rowOf(const DaskSummary& cluster, Time now) {
    const Object& object = cluster.layout->object();
    Strings about{cluster.owner.empty() ? object.ns : cluster.owner,
                  object.created ? formatDuration(now - *object.created) : ""};
    std::erase(about, "");
    Strings keywords{object.path()};
    std::ranges::transform(cluster.workers, std::back_inserter(keywords), &WorkerSummary::name);
    const std::string bounds = boundsText(cluster);
    return {cluster.layout->id(),
            {{titleOf(*cluster.layout), join(about, " · ")},
             stateCell(cluster.state.severity, cluster.state.word,
                       cluster.nodeGroups.empty() ? "" : "on " + listed(cluster.nodeGroups, 2)),
             withBounds(countCell(cluster.desired, bounds == unknownFigure ? "" : bounds), cluster.min, cluster.max),
             countCell(cluster.pending),
             countCell(cluster.running),
             countCell(cluster.connected)},
            join(keywords, " ")};
}

doc::Row rowOf(const PodAutoscaler& autoscaler) {
    const State state = stateOf(autoscaler);
    return {idOf(autoscaler),
            {{autoscaler.name, "HPA · " + autoscaler.ns},
             stateCell(state.severity, state.word),
             withBounds(countCell(autoscaler.desired, fmt::format("{}–{}", autoscaler.min, autoscaler.max)),
                        autoscaler.min, autoscaler.max),
             {notApplicable},
             countCell(autoscaler.current),
             {notApplicable}},
            "HorizontalPodAutoscaler " + autoscaler.target.name};
}

doc::Row rowOf(const WorkerSummary& worker, const DaskSummary& cluster) {
    // Every name starts with the cluster's, which would push the rest out of sight.
    const std::string_view own = after(worker.name, cluster.layout->object().name + "-");
    doc::Row row{worker.name,
                 {{own.empty() ? worker.name : std::string(own), worker.pod() ? worker.pod()->nodeName : ""},
                  stateCell(worker.state.severity, worker.state.word, worker.pending ? worker.state.detail : "")}};
    if (const auto& load = worker.load) {
        const auto memory = static_cast<double>(load->memory);
        const auto share =
            load->memoryLimit > 0 ? std::optional(memory / static_cast<double>(load->memoryLimit)) : std::nullopt;
        row.cells.insert(row.cells.end(),
                         {{memoryText(*load),
                           "",
                           memory,
                           std::nullopt,
                           share,
                           {{"Memory used (GiB)", memory / gibibyte},
                            {"Memory limit (GiB)", static_cast<double>(load->memoryLimit) / gibibyte}}},
                          countCell(load->results),
                          countCell(load->running)});
    } else {
        row.cells.resize(5, {cluster.reading->workers || worker.pending ? notApplicable : unknownFigure});
    }
    return row;
}

} // namespace

WorkersPage::WorkersPage(Workspace& workspace)
    : PageView(workspace, "Workers"),
      m_clusters(new Table("Clusters", {{"Cluster", 250},
                                        {"State", 240},
                                        {"Desired", 150, true},
                                        {"Pending", 115, true},
                                        {"Running", 115, true},
                                        {"Connected", 150, true}})),
      m_history(new HistoryView(workspace)),
      m_workers(new Table(
          "Workers",
          {{"Worker", 330}, {"State", 230}, {"Memory", 200, true}, {"Results", 120, true}, {"Tasks", 120, true}})) {
    QSplitter* content = makeSplitter(Qt::Vertical);
    for (QWidget* part : std::initializer_list<QWidget*>{m_clusters, m_history, m_workers}) {
        content->addWidget(framed(part));
    }
    m_clusters->setCompact();
    m_workers->setCompact();
    content->setSizes({2500, 4200, 3700});
    connect(m_clusters, &Table::pressed, m_workers, &Table::clearSelection);
    setContent(content, m_clusters, 66);
    connect(m_workers, &Table::picked, this, &PageView::refresh);
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
    connect(this, &PageView::commandChosen, this, [this](const Command& chosen) {
        if (std::holds_alternative<command::Back>(chosen)) {
            m_workers->clearSelection();
        }
    });
}

Vacancy WorkersPage::emptyVacancy(const ClusterSnapshot& snapshot) const {
    bool isInstalled = false;
    for (const Kind kind : {Kind::OperatorCluster, Kind::GatewayCluster}) {
        if (const auto vacancy = vacancyFor(snapshot.source(kind))) {
            return *vacancy;
        }
        isInstalled = isInstalled || snapshot.source(kind).state != SourceState::Absent;
    }
    const std::string text = workspace().ns().empty()
                                 ? "Clusters of the Dask operator and of Dask Gateway appear here as they start."
                                 : fmt::format("Namespace {} has none.", workspace().ns());
    return {Severity::Neutral, "No Dask clusters",
            isInstalled ? text : "Neither the Dask operator nor Dask Gateway is installed.", "workers"};
}

std::optional<Vacancy> WorkersPage::present(const Analysis& analysis) {
    const auto view = workspace().view();
    std::vector<doc::Row> rows;
    for (const DaskSummary& cluster : view->clusters) {
        if (isListed(cluster.layout->object().ns)) {
            rows.push_back(rowOf(cluster, view->now));
        }
    }
    const auto clusters = std::ssize(rows);
    for (const auto& autoscaler : analysis.snapshot().podAutoscalers) {
        if (isListed(autoscaler->ns)) {
            rows.push_back(rowOf(*autoscaler));
        }
    }
    if (rows.empty()) {
        return emptyVacancy(analysis.snapshot());
    }
    const auto others = std::ssize(rows) - clusters;
    const bool seesDask = clusters > 0 || !vacancyFor(analysis.snapshot().source(Kind::OperatorCluster));
    setSubtitle((seesDask ? counted(clusters, "Dask cluster") : "Dask clusters cannot be seen") +
                (others > 0 ? ", " + counted(others, "pod autoscaler") : ""));
    m_clusters->setRows(std::move(rows));

    const DaskSummary* cluster = view->cluster(m_clusters->selectedId());
    const PodAutoscaler* autoscaler = selectedAutoscaler(*view);
    m_history->parentWidget()->setVisible(hasHistory() && (cluster || autoscaler));
    m_workers->parentWidget()->setVisible(cluster != nullptr);
    if (cluster) {
        presentCluster(*cluster, *view);
    } else if (autoscaler) {
        presentAutoscaler(*autoscaler);
    } else {
        detail().present("", {});
    }
    return std::nullopt;
}

void WorkersPage::presentCluster(const DaskSummary& cluster, const ClusterView& view) {
    using CurveRole = doc::Curve::Role;
    const std::string id = cluster.layout->id();
    m_history->present({.title = "Workers of " + titleOf(*cluster.layout),
                        .lines = {{"connected", {Metric::Workers, id}},
                                  {"desired", {Metric::DesiredWorkers, id}, CurveRole::Second},
                                  {"minimum", {Metric::MinWorkers, id}, CurveRole::Bound},
                                  {"maximum", {Metric::MaxWorkers, id}, CurveRole::Bound}},
                        .titleBeneath = "Tasks, at their peak",
                        .beneath = {{"running", {Metric::RunningTasks, id}},
                                    {"waiting", {Metric::WaitingTasks, id}, CurveRole::Second}},
                        .marked = id});
    std::vector<doc::Row> rows;
    std::ranges::transform(cluster.workers, std::back_inserter(rows),
                           [&](const WorkerSummary& each) { return rowOf(each, cluster); });
    m_workers->setEmptyText(cluster.running ? "It has no workers now." : "Its workers cannot be seen.");
    m_workers->setRows(std::move(rows), false);
    const WorkerSummary* worker = selectedWorker(cluster);
    detail().present(id + "/" + m_workers->selectedId(),
                     worker ? workerDetails(*worker, cluster) : clusterDetails(cluster, view));
}

void WorkersPage::presentAutoscaler(const PodAutoscaler& autoscaler) {
    using CurveRole = doc::Curve::Role;
    const std::string path = autoscaler.path();
    m_history->present({"Replicas",
                        {{"present", {Metric::Replicas, path}},
                         {"desired", {Metric::DesiredReplicas, path}, CurveRole::Second},
                         {"minimum", {Metric::MinReplicas, path}, CurveRole::Bound},
                         {"maximum", {Metric::MaxReplicas, path}, CurveRole::Bound}}});
    detail().present(idOf(autoscaler), autoscalerDetails(autoscaler));
}

const PodAutoscaler* WorkersPage::selectedAutoscaler(const ClusterView& view) const {
    const auto& all = view.analysis->snapshot().podAutoscalers;
    const auto found = std::ranges::find(all, m_clusters->selectedId(), [](const auto& each) { return idOf(*each); });
    return found == all.end() ? nullptr : found->get();
}

const WorkerSummary* WorkersPage::selectedWorker(const DaskSummary& cluster) const {
    const auto found = std::ranges::find(cluster.workers, m_workers->selectedId(), &WorkerSummary::name);
    return found == cluster.workers.end() ? nullptr : &*found;
}

} // namespace headroom
