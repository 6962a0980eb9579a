#include "ui/pages/gpus/gpus_page.h"

#include "analysis/states.h"
#include "explain/explain.h"
#include "present/profile_output.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "ui/pages/gpus/gpu_map.h"
#include "ui/widgets/safe_text.h"
#include "ui/workspace/history_view.h"

#include <QSplitter>
#include <QTabWidget>

#include <fmt/format.h>

namespace headroom {
namespace {

doc::Row poolRow(const GpuPool& pool) {
    Strings holders{pool.resource};
    for (const NodeGpus& node : pool.nodes) {
        holders.push_back(node.node);
        std::ranges::transform(node.holds, std::back_inserter(holders),
                               [](const GpuHold& hold) { return hold.holder.describe(); });
    }
    const State state = stateOf(pool);
    const std::string unit =
        contains(pool.resource, "/mig-") ? std::string(after(pool.resource, "/")) : std::string(gpuUnitText(pool));
    return {idOf(pool),
            {{pool.group, pool.model.empty() ? unit : pool.model + " · " + unit, std::nullopt, state.severity},
             {physicalText(pool), "", countCell(pool.physical).order},
             countCell(pool.advertised),
             countCell(pool.healthy),
             countCell(pool.requested),
             countCell(pool.largestFree)},
            join(holders, " ")};
}

std::string loadText(const CostSummary& costs, const GpuHold& hold, GpuKind kind) {
    const auto use = costs.gpusByPod.find(hold.pod);
    if (use == costs.gpusByPod.end()) {
        return kind == GpuKind::Shared ? "Its own load on a shared GPU is unknown" : "Load unknown";
    }
    return fmt::format("Measured load {}, memory {}", shareText(use->second.load), gpuMemoryText(use->second));
}

QWidget* makeLegend() {
    auto* legend = new QWidget;
    auto* row = bareLayout<QHBoxLayout>(legend, 0);
    row->setContentsMargins(14, 8, 14, 0);
    row->addWidget(makeParagraph("Who holds each GPU, shaded by its load", TextStyle::Section), 1);
    row->addWidget(GpuMap::makeKey());
    return legend;
}

} // namespace

GpusPage::GpusPage(Workspace& workspace)
    : PageView(workspace, "GPUs"),
      m_table(new Table("GPUs", {{"Group", 33},
                                 {"Physical", 12, true},
                                 {"Advertised", 14, true},
                                 {"Healthy", 11, true},
                                 {"Requested", 14, true},
                                 {"Largest free", 16, true}})),
      m_map(new GpuMap),
      m_history(new HistoryView(workspace)) {
    auto* map = new QWidget;
    auto* column = bareLayout<QVBoxLayout>(map, 6);
    column->addWidget(makeLegend());
    column->addWidget(m_map);
    m_tabs = tabbed("Devices", map, m_history);
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(framed(m_table));
    content->addWidget(framed(m_tabs));
    m_table->setCompact();
    content->setSizes({3900, 6100});
    setContent(content, m_table);
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
}

std::optional<Vacancy> GpusPage::present(const Analysis& analysis) {
    if (auto vacancy = vacancyFor(analysis.snapshot().source(Kind::Node))) {
        return vacancy;
    }
    if (analysis.gpus.empty()) {
        return Vacancy{Severity::Neutral, "No GPUs",
                       "No node has a GPU, and no group at zero nodes is known to have one.", "gpus"};
    }
    std::vector<doc::Row> rows;
    std::ranges::transform(analysis.gpus, std::back_inserter(rows), poolRow);
    std::ranges::stable_sort(rows, {}, [](const doc::Row& row) { return row.cells[0].severity; });
    m_table->setRows(std::move(rows));

    std::int64_t physical = 0;
    std::ranges::for_each(analysis.gpus, [&](const GpuPool& pool) { physical += pool.physical.value_or(0); });
    const bool isAllCounted =
        std::ranges::all_of(analysis.gpus, [](const GpuPool& pool) { return pool.physical.has_value(); });
    setSubtitle(isAllCounted ? counted(physical, "physical GPU") : "The physical count of some nodes is not known");

    const auto poolOf = [&](const std::string& id) {
        return std::ranges::find(analysis.gpus, id, [](const GpuPool& pool) { return idOf(pool); });
    };
    std::vector<const GpuPool*> shown;
    for (int position = 0; position < m_table->rows().rowCount(); ++position) {
        shown.push_back(&*poolOf(m_table->rows().row(position).id));
    }
    m_map->present(shown, workspace().view()->use.get());
    const std::string id = m_table->selectedId();
    const auto selected = poolOf(id);
    showHistoryTab(*m_tabs, hasHistory());
    m_history->present({selected == analysis.gpus.end()
                            ? ""
                            : fmt::format("{} of {}: requested, of healthy", selected->resource, selected->group),
                        {{"requested", {Metric::GpusRequested, id}},
                         {"healthy", {Metric::GpusHealthy, id}, doc::Curve::Role::Bound}}});
    detail().present(id, selected == analysis.gpus.end() ? Document() : detailsOf(*selected, analysis));
    return std::nullopt;
}

void GpusPage::forget() {
    m_map->present({});
}

Document GpusPage::detailsOf(const GpuPool& pool, const Analysis& analysis) const {
    const State state = stateOf(pool);
    Document document{
        doc::Heading{pool.group, pool.model.empty() ? "Model unknown" : pool.model, state.severity, state.word}};
    if (!state.detail.empty()) {
        document.emplace_back(doc::Paragraph{state.detail + "."});
    }
    std::string physical =
        pool.physical ? std::to_string(*pool.physical) : "Unknown: neither the instance type nor a label tells";
    if (physicalText(pool) == notApplicable) {
        physical = "Counted under the same nodes' other resource";
    } else if (std::ranges::any_of(analysis.gpus, [&](const GpuPool& other) {
                   return other.group == pool.group && physicalText(other) == notApplicable;
               })) {
        physical += ", with those that are split or offered under another name";
    }
    document.emplace_back(doc::Facts{
        {{pool.kind == GpuKind::Dra ? "Driver" : "Resource", pool.resource},
         {"Counted in", std::string(gpuUnitText(pool))},
         {"Physical", physical},
         {"Largest free", pool.largestFree ? fmt::format("{} on one node", *pool.largestFree) : "Unknown"}}});
    if (pool.healthy > 0) {
        document.emplace_back(
            doc::Bars{{{"Requested, of healthy", fmt::format("{} / {}", figureOf(pool.requested), pool.healthy),
                        static_cast<double>(pool.healthy), 0, static_cast<double>(pool.requested.value_or(0))}},
                      false});
    }

    std::vector<doc::Item> waiting;
    for (const PendingPods& pending : analysis.pendingPods) {
        if (pending.diagnosis.meantFor == pool.group && isListed(pending.ns) && !pending.pods.empty() &&
            pending.pods[0]->requirements.requests.has(pool.resource)) {
            waiting.push_back({severityOf(pending.diagnosis.outlook), capitalised(pending.who()),
                               explain(pending.diagnosis).summary});
        }
    }
    addItems(document, "Waiting for one", std::move(waiting), 8);

    std::vector<doc::Item> holders;
    for (const NodeGpus& node : pool.nodes) {
        for (const GpuHold& hold : node.holds) {
            if (isListed(before(hold.pod, "/"))) {
                holders.push_back({std::nullopt,
                                   fmt::format("{} × {}", capitalised(hold.holder.describe()), hold.count),
                                   fmt::format("{} on {}\n{}", hold.pod, node.node,
                                               loadText(*workspace().view()->costs, hold, pool.kind))});
            }
        }
    }
    addItems(document, "Held by", std::move(holders));
    return document;
}

} // namespace headroom
