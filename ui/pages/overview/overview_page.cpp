#include "ui/pages/overview/overview_page.h"

#include "analysis/vitals.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "ui/pages/overview/figure_card.h"
#include "ui/pages/overview/map_view.h"
#include "ui/workspace/page.h"

#include <QSplitter>

#include <fmt/format.h>

namespace headroom {
namespace {

doc::Buttons buttonToShow(const AlertSubject& subject) {
    return {{{"Open in " + pageTitle(pageFor(subject.kind)), command::Show{subject}}}};
}

Document detailsOf(const Alert& item) {
    Document document{doc::Paragraph{item.title, TextStyle::Strong}, doc::Paragraph{item.detail}};
    if (!item.snippet.empty()) {
        document.emplace_back(doc::Snippet{item.snippet});
    }
    const EndWarmUpRequest ending{item.ns, std::string(after(item.subject.id, "/"))};
    document.emplace_back(item.subject.kind == AlertSubject::Kind::WarmUp
                              ? doc::Buttons{{{"End it…", command::Act{ending}}}}
                              : buttonToShow(item.subject));
    return document;
}

Document detailsOf(const IdleItem& item) {
    const std::string cost =
        item.cost.known() ? " It costs " + costPhrase(item.cost) + " an hour." : " Its cost is unknown.";
    return {doc::Paragraph{item.title, TextStyle::Strong}, doc::Paragraph{item.detail + cost},
            buttonToShow(item.subject)};
}

/// Null where the row with this id is of the other kind, as is the next.
const Alert* alertInRow(const ClusterView& view, const std::string& id) {
    const auto found = std::ranges::find(view.alerts, id, &Alert::id);
    return found == view.alerts.end() ? nullptr : &*found;
}

const IdleItem* idleInRow(const ClusterView& view, const std::string& id) {
    const auto found = std::ranges::find(view.costs->idle, id, &IdleItem::id);
    return found == view.costs->idle.end() ? nullptr : &*found;
}

std::string calmText(const Analysis& analysis) {
    return analysis.gaps.empty() ? "Nothing needs attention." : "Headroom sees nothing that needs attention.";
}

std::string headlineOf(const doc::Bar& bar, bool isKnown) {
    if (!isKnown) {
        return "Unknown";
    }
    return bar.whole > 0 ? fmt::format("{:.0f}%", (bar.system + bar.used) / bar.whole * 100) : "None";
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace)
    : PageView(workspace, "Overview"), m_map(new MapView), m_table(new Table("Attention", {{"Needs attention"}})) {
    m_table->setCompact();
    Panel* picture = framed(m_map);
    picture->column().setSpacing(0);
    picture->column().insertWidget(0, MapView::makeKey());
    QSplitter* side = makeSplitter(Qt::Vertical);
    side->addWidget(framed(m_table));
    side->addWidget(&detail());
    side->setSizes({5800, 4200});
    QSplitter* body = makeSplitter(Qt::Horizontal);
    body->addWidget(picture);
    body->addWidget(side);
    body->setSizes({6100, 3900});
    auto* content = new QWidget;
    auto* column = bareLayout<QVBoxLayout>(content, 12);
    column->addLayout(makeCards());
    column->addWidget(body, 1);
    setContent(content, m_table);

    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
    connect(&workspace, &Workspace::trendsChanged, this, &PageView::refresh);
    connect(&workspace, &Workspace::statusChanged, this, [this, &workspace] {
        if (workspace.status().podsSoFar.count > 0) {
            refresh();
        }
    });
    connect(m_map, &MapView::chosen, this,
            [this](const AlertSubject& subject) { Q_EMIT commandChosen(command::Show{subject}); });
    connect(m_table, &Table::activated, this, &OverviewPage::follow);
}

QLayout* OverviewPage::makeCards() {
    using About = AlertSubject::Kind;
    constexpr std::array subjects{About::User, About::GpuPool, About::Cost, About::Group, About::Group};
    auto* row = new QHBoxLayout;
    row->setSpacing(12);
    for (std::size_t position = 0; position < m_cards.size(); ++position) {
        row->addWidget(m_cards.at(position) = new FigureCard);
        connect(m_cards.at(position), &QAbstractButton::clicked, this,
                [this, kind = subjects.at(position)] { Q_EMIT commandChosen(command::Show{{kind}}); });
    }
    return row;
}

std::optional<Vacancy> OverviewPage::present(const Analysis& analysis) {
    const Source& pods = analysis.snapshot().source(Kind::Pod);
    const bool isPartial = analysis.total && pods.state == SourceState::Loading && !workspace().status().error;
    if (auto vacancy = vacancyFor(pods);
        vacancy && !isPartial && (pods.state != SourceState::Forbidden || !analysis.total)) {
        return vacancy;
    }
    const auto view = workspace().view();
    std::vector<doc::Row> rows;
    for (const Alert& item : view->alerts) {
        // The map shows the pods that only wait, and what is idle follows with its cost.
        const bool onlyWaits =
            item.subject.kind == AlertSubject::Kind::PendingPods && item.severity == Severity::Progress;
        if (isListed(item.ns) && !onlyWaits && item.code != AlertCode::Idle) {
            rows.push_back({item.id, {stateCell(item.severity, item.title)}, item.detail + " " + item.ns});
        }
    }
    for (const IdleItem& item : view->costs->idle) {
        if (isListed(item.ns) && rows.size() < manyRows) {
            rows.push_back(
                {item.id(),
                 {stateCell(Severity::Neutral, item.title, item.cost.known() ? costText(item.cost) + "/h" : "")},
                 item.detail + " " + item.ns});
        }
    }
    m_table->setEmptyText(isPartial ? "Pods are still loading." : calmText(analysis));
    m_table->setRows(std::move(rows));
    if (analysis.total) {
        setSubtitle(fmt::format("{} in {}{}", counted(std::ssize(analysis.snapshot().nodes), "node"),
                                counted(std::ssize(analysis.groups), "group"),
                                isPartial ? " · partial: pods are still loading" : ""));
    }
    presentCards(*view, isPartial);
    presentMap();
    presentDetails(*view, isPartial);
    return std::nullopt;
}

void OverviewPage::forget() {
    m_mapping.cancel();
    m_mapped.reset();
    m_map->present({});
}

void OverviewPage::presentMap() {
    const auto analysis = workspace().analysis();
    if (m_mapped.lock() != analysis || m_mappedNamespace != workspace().ns()) {
        m_mapped = analysis;
        m_mappedNamespace = workspace().ns();
        m_mapping.refresh([analysis, ns = m_mappedNamespace] { return mapOf(*analysis, ns); },
                          [this](ClusterMap map) { m_map->present(std::move(map)); });
    }
}

void OverviewPage::presentCards(const ClusterView& view, bool isPartial) {
    const Analysis& analysis = *view.analysis;
    const Vitals vitals = vitalsOf(view);
    const Trends trends = workspace().trends();
    const std::string unseen = "Nodes are " + std::string(stateName(analysis.snapshot().source(Kind::Node).state));
    const GpuPool* sample = gpuTotal(analysis.gpus).sample;
    m_cards[0]->present({"Users", figureOf(vitals.users),
                         vitals.failedStarts ? counted(*vitals.failedStarts, "failed start") + " in 24 h" : "",
                         trends.users});
    m_cards[1]->present(
        {"GPUs requested", figureOf(vitals.gpusRequested),
         vitals.gpus ? fmt::format("of {} {}", *vitals.gpus, sample ? gpuUnitText(*sample) : "GPUs") : unseen,
         trends.gpus});
    m_cards[2]->present({"Spend", vitals.cost ? costText(*vitals.cost) : unknownFigure,
                         vitals.cost ? "an hour, for the nodes" : unseen, trends.cost});

    Allocation total = analysis.total.value_or(Allocation());
    total.requested = isPartial ? workspace().status().podsSoFar.requested : total.requested;
    for (const auto& [card, name] : {std::pair(m_cards[3], "cpu"), {m_cards[4], "memory"}}) {
        const doc::Bar bar = allocationBar(total, name);
        const std::string mark = isPartial && bar.whole > 0 ? "≥ " : "";
        card->present({bar.label + " requested",
                       mark + headlineOf(bar, total.requested.has_value()),
                       analysis.total ? mark + bar.figure : unseen,
                       {},
                       bar});
    }
}

void OverviewPage::presentDetails(const ClusterView& view, bool isPartial) {
    const std::string id = m_table->selectedId();
    Document document;
    if (const Alert* alert = alertInRow(view, id)) {
        document = detailsOf(*alert);
    } else if (const IdleItem* idle = idleInRow(view, id)) {
        document = detailsOf(*idle);
    } else if (isPartial) {
        document = {doc::Heading{"A partial view", "Pods are still loading."},
                    doc::Paragraph{"Every node is counted. Requests count the pods read so far, and stuck pods appear "
                                   "once all are read.",
                                   TextStyle::Muted}};
    } else if (!m_table->rows().hidesRows()) {
        document = {
            doc::Heading{view.analysis->gaps.empty() ? "All clear" : "A partial view", calmText(*view.analysis)},
            doc::Paragraph{"Stuck pods, failing groups and unusable GPUs appear here as they happen.",
                           TextStyle::Muted}};
    }
    detail().present(id, std::move(document));
}

void OverviewPage::follow() {
    const auto view = workspace().view();
    if (const Alert* alert = view ? alertInRow(*view, m_table->selectedId()) : nullptr) {
        Q_EMIT commandChosen(command::Show{alert->subject});
    } else if (const IdleItem* idle = view ? idleInRow(*view, m_table->selectedId()) : nullptr) {
        Q_EMIT commandChosen(command::Show{idle->subject});
    }
}

} // namespace headroom
