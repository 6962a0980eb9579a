#include "ui/pages/clusters/clusters_page.h"

#include "analysis/vitals.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "ui/dialogs/settings/context_picker.h"
#include "ui/widgets/safe_text.h"

#include <QPushButton>
#include <QSplitter>

#include <fmt/format.h>

namespace headroom {
namespace {

struct Standing {
    State state;
    std::vector<Alert> findings;
    Vitals vitals; ///< Unknown unless they are current: an old figure would pass for today's.
};

Standing standingOf(const Link& link) {
    const ConnectionStatus& status = link.status();
    const auto& view = link.view();
    if (status.error) {
        return {{Severity::Critical, "Unreachable"}, {unreachableFinding(*status.error)}};
    }
    if (status.state == ConnectionStatus::State::LoggingIn) {
        return {{Severity::Progress, "Logging in", status.loginMessage}};
    }
    if (!view || view->analysis->snapshot().isLoading()) {
        return {{Severity::Progress, "Loading"}};
    }
    std::vector<Alert> findings = findingsOf(*view);
    if (view->analysis->snapshot().source(Kind::Pod).state == SourceState::Stale) {
        return {{Severity::Unknown, "Stale", "Its pods are no longer kept current, so these findings may be old."},
                std::move(findings)};
    }
    State state{Severity::Good, view->analysis->gaps.empty() ? "OK" : "OK, as far as seen"};
    if (!findings.empty()) {
        state = {findings[0].severity, "Needs attention"};
    }
    state.detail = join(view->analysis->gaps, " ");
    return {std::move(state), std::move(findings), vitalsOf(*view)};
}

doc::Cell withTrend(doc::Cell cell, const Trend& trend) {
    cell.trend = trend;
    return cell;
}

doc::Row clusterRow(Link& link) {
    const auto [state, findings, vitals] = standingOf(link);
    const Trends& trends = link.trends();
    const auto more = std::ssize(findings) - 1;
    doc::Cell worst{notApplicable};
    if (!findings.empty()) {
        worst = {findings[0].title, more > 0 ? fmt::format("and {} more", more) : "",
                 static_cast<double>(findings[0].severity)};
    }
    doc::Cell gpus = countCell(vitals.gpusRequested);
    gpus.text += vitals.gpus > 0 ? " / " + figureOf(vitals.gpus) : "";
    return {link.target().id,
            {stateCell(state.severity, link.target().label, state.word), std::move(worst),
             withTrend(countCell(vitals.pendingPods), trends.pendingPods),
             withTrend(countCell(vitals.failedStarts), trends.failedStarts),
             withTrend(countCell(vitals.users), trends.users), withTrend(std::move(gpus), trends.gpus),
             withTrend(hourlyCell(vitals.cost.value_or(Cost::of(std::nullopt))), trends.cost)}};
}

Document clusterDetailsOf(const Link& link, bool isWatched) {
    const auto [state, findings, vitals] = standingOf(link);
    const Target& target = link.target();
    doc::Buttons buttons{{{"Open", command::OpenContext{target.id}}}};
    if (link.status().error) {
        buttons.buttons.push_back({"Try again", command::Reconnect{target.id}});
    }
    if (!target.isDump()) {
        buttons.buttons.push_back({isWatched ? "Stop watching" : "Watch it", command::Watch{target.id, !isWatched}});
    }
    const std::string watching =
        isWatched ? "It is watched, also while another is open." : "It is open, and not watched.";
    Document document{
        doc::Heading{target.label, state.detail.empty() ? watching : state.detail, state.severity, state.word},
        std::move(buttons)};
    std::vector<doc::Item> items;
    std::ranges::transform(findings, std::back_inserter(items),
                           [](const Alert& each) { return doc::Item{each.severity, each.title, each.detail}; });
    addItems(document, "Findings", std::move(items), 8);
    return document;
}

} // namespace

ClustersPage::ClustersPage(Workspace& workspace)
    : PageView(workspace, "Clusters"),
      m_table(new Table("Watched", {{"Cluster", 21},
                                    {"Worst finding", 31},
                                    {"Pending", 9, true},
                                    {"Failed starts", 10, true},
                                    {"Users", 9, true},
                                    {"GPUs", 9, true},
                                    {"Per hour", 11, true}})),
      m_choose(new QPushButton(qs("Watch clusters…"))) {
    m_choose->setObjectName(qs("Watch clusters"));
    addTool(m_choose);
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(framed(m_table));
    content->addWidget(&detail());
    content->setSizes({6000, 4000});
    setContent(content, m_table);

    // Dozens of clusters each have news several times a second.
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &PageView::refresh);
    for (const auto signal : {&Workspace::linksChanged, &Workspace::trendsChanged}) {
        connect(&workspace, signal, this, [this] {
            if (!m_pause.isActive() && isVisible()) {
                m_pause.start(Seconds(1));
            }
        });
    }
    connect(m_choose, &QPushButton::clicked, this, [this, &workspace] { askWhichToWatch(workspace, this); });
    connect(m_table, &Table::activated, this,
            [this] { Q_EMIT commandChosen(command::OpenContext{m_table->selectedId()}); });
    connect(this, &PageView::commandChosen, this, [this, &workspace](const Command& chosen) {
        if (const auto* watching = std::get_if<command::Watch>(&chosen)) {
            workspace.setWatched({{watching->context, watching->isWatched}});
            refresh();
        }
    });
}

std::optional<Vacancy> ClustersPage::presentAlone() {
    const auto contexts = std::ranges::count(workspace().targets(), false, &Target::isDump);
    m_choose->setEnabled(contexts > 0);
    const std::vector<Link*> links = workspace().links();
    std::vector<doc::Row> rows;
    std::int64_t watched = 0;
    for (Link* link : links) {
        rows.push_back(clusterRow(*link));
        watched += workspace().isWatched(link->target().id) ? 1 : 0;
    }
    m_table->setEmptyText("No cluster is watched.");
    m_table->setRows(std::move(rows));
    setSubtitle(contexts > 0 ? fmt::format("{} of {} watched. The lines show the last 24 hours.", watched,
                                           counted(contexts, "context"))
                             : "Open a kubeconfig to watch its clusters here.");
    const std::string id = m_table->selectedId();
    const auto selected = std::ranges::find(links, id, [](const Link* each) { return each->target().id; });
    detail().present(id,
                     selected == links.end() ? Document() : clusterDetailsOf(**selected, workspace().isWatched(id)));
    return std::nullopt;
}

} // namespace headroom
