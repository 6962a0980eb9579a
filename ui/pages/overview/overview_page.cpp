#include "ui/pages/overview/overview_page.h"

#include "present/document/diagnosis_parts.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "ui/pages/overview/capacity_card.h"
#include "ui/workspace/page.h"

#include <QHeaderView>

#include <fmt/format.h>

namespace headroom {
namespace {

doc::Buttons buttonToShow(const AlertSubject& subject) {
    return {{{"Open in " + pageTitle(pageFor(subject.kind)), command::Show{subject}}}};
}

Document detailsOf(const Alert& item, const Analysis& analysis) {
    Document document;
    const auto pending = std::ranges::find(analysis.pendingPods, item.subject.id, &PendingPods::id);
    if (item.subject.kind == AlertSubject::Kind::PendingPods && pending != analysis.pendingPods.end()) {
        document.emplace_back(headingOf(*pending));
        addAnswer(document, pending->diagnosis);
    } else {
        document = {doc::Heading{item.title}, doc::Paragraph{item.detail, TextStyle::Lead}};
        if (!item.snippet.empty()) {
            document.emplace_back(doc::Snippet{item.snippet});
        }
    }
    const EndWarmUpRequest ending{item.ns, std::string(after(item.subject.id, "/"))};
    document.emplace_back(item.subject.kind == AlertSubject::Kind::WarmUp
                              ? doc::Buttons{{{"End it…", command::Act{ending}}}}
                              : buttonToShow(item.subject));
    return document;
}

Document detailsOf(const IdleItem& item, const CostSummary& costs) {
    const std::string cost = item.cost.known() ? costText(item.cost) + " an hour" : "Its cost is unknown";
    return {doc::Heading{item.title, cost}, doc::Paragraph{item.detail, TextStyle::Lead}, buttonToShow(item.subject),
            doc::Section{"Prices in this cluster"}, doc::Paragraph{join(costs.priceNotes, " "), TextStyle::Small}};
}

std::string headlineOf(const doc::Bar& bar, bool isKnown) {
    if (!isKnown) {
        return "Unknown";
    }
    return bar.whole > 0 ? fmt::format("{:.0f}%", (bar.system + bar.used) / bar.whole * 100) : "None";
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace)
    : PageView(workspace, "Overview"),
      m_table(new Table("Attention", {{"Needs attention", 80}, {"Namespace", 20}})),
      m_idle(new Table("Idle", {{"Paid for but idle", 85}, {"Per hour", 15, true}})) {
    auto* content = new QWidget;
    auto* column = bareLayout<QVBoxLayout>(content, 12);
    auto* cards = new QHBoxLayout;
    for (CapacityCard*& card : m_cards) {
        card = new CapacityCard;
        cards->addWidget(card);
        connect(card, &QAbstractButton::clicked, this,
                [this, kind = &card == &m_cards.back() ? AlertSubject::Kind::GpuPool : AlertSubject::Kind::Group] {
                    Q_EMIT commandChosen(command::Show{{kind}});
                });
    }
    column->addWidget(framed(m_table), 1);
    column->addWidget(framed(m_idle));
    column->addLayout(cards);
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
    connect(&workspace, &Workspace::statusChanged, this, [this, &workspace] {
        if (workspace.status().podsSoFar.count > 0) {
            refresh();
        }
    });
    for (const auto& [table, other] : {std::pair(m_table, m_idle), {m_idle, m_table}}) {
        connect(table, &Table::activated, this, &OverviewPage::follow);
        connect(table, &Table::picked, this, [this, chosen = table, rest = other] {
            if (!chosen->selectedId().empty()) {
                const QSignalBlocker quiet(rest);
                rest->clearSelection();
            }
            refresh();
        });
    }
    // After those, or its own refresh would run while both tables have a selection.
    setContent(content, m_table);
}

std::optional<Vacancy> OverviewPage::present(const Analysis& analysis) {
    const Source& pods = analysis.snapshot().source(Kind::Pod);
    const bool isPartial = analysis.total && pods.state == SourceState::Loading && !workspace().status().error;
    if (auto vacancy = vacancyFor(pods);
        vacancy && !isPartial && (pods.state != SourceState::Forbidden || !analysis.total)) {
        return vacancy;
    }
    std::vector<doc::Row> rows;
    for (const Alert& item : workspace().view()->alerts) {
        if (isListed(item.ns)) {
            rows.push_back(
                {item.id,
                 {stateCell(item.severity, item.title, item.detail), {item.ns.empty() ? notApplicable : item.ns}}});
        }
    }
    const bool isCalm = rows.empty();
    const std::string calm =
        analysis.gaps.empty() ? "Nothing needs attention." : "Nothing that can be seen needs attention.";
    m_table->setEmptyText(isPartial ? "Pods are still loading." : calm);
    presentIdle();
    m_table->setRows(std::move(rows), m_idle->selectedId().empty());
    if (analysis.total) {
        const Cost& cost = workspace().view()->costs->total.cost;
        setSubtitle(fmt::format("{} in {}{}", counted(std::ssize(analysis.snapshot().nodes), "node"),
                                counted(std::ssize(analysis.groups), "group"),
                                cost.priced > 0 ? " · " + costPhrase(cost) + " an hour" : "") +
                    (isPartial ? " · partial: pods are still loading" : ""));
    }
    presentCapacity(analysis, isPartial);

    if (const Alert* item = selected()) {
        detail().present(item->id, detailsOf(*item, analysis));
    } else if (const IdleItem* idle = selectedIdle()) {
        detail().present(idle->id(), detailsOf(*idle, *workspace().view()->costs));
    } else if (isPartial) {
        detail().present("", {doc::Heading{"A partial view", "Pods are still loading."},
                              doc::Paragraph{"Every node is counted. Requests count the pods read so far, "
                                             "and stuck pods appear once all are read.",
                                             TextStyle::Muted}});
    } else if (isCalm) {
        detail().present("", {doc::Heading{analysis.gaps.empty() ? "All clear" : "A partial view", calm},
                              doc::Paragraph{"Stuck pods, failing groups and unusable GPUs appear here as they happen.",
                                             TextStyle::Muted}});
    } else {
        detail().present("", {});
    }
    return std::nullopt;
}

void OverviewPage::presentIdle() {
    const CostSummary& costs = *workspace().view()->costs;
    std::vector<doc::Row> rows;
    for (const IdleItem& item : costs.idle) {
        if (isListed(item.ns)) {
            rows.push_back({item.id(), {{item.title, item.detail}, hourlyCell(item.cost)}});
        }
    }
    m_idle->setEmptyText(costs.total.hasGpus && !costs.total.gpu
                             ? "Nothing is known to be idle. GPU load is not measured."
                             : "Nothing is known to be idle.");
    m_idle->setRows(std::move(rows), false);
    fitIdle();
}

void OverviewPage::fitIdle() {
    const int row = m_idle->verticalHeader()->defaultSectionSize();
    const int shown = std::max(std::min(m_idle->rows().rowCount(), height() / 5 / row), 1);
    m_idle->setFixedHeight(m_idle->horizontalHeader()->height() + shown * row);
}

void OverviewPage::resizeEvent(QResizeEvent* /*event*/) {
    fitIdle();
}

void OverviewPage::presentCapacity(const Analysis& analysis, bool isPartial) {
    Allocation total = analysis.total.value_or(Allocation());
    const Resources soFar = isPartial ? workspace().status().podsSoFar.requested : Resources();
    total.requested = isPartial ? soFar : total.requested;
    const bool isKnown = total.requested.has_value();
    const auto show = [&](CapacityCard& card, doc::Bar bar) {
        const std::string mark = isPartial && bar.whole > 0 ? "≥ " : "";
        bar.figure = mark + bar.figure;
        card.present(bar, mark + headlineOf(bar, isKnown));
    };
    const Strings names{"cpu", "memory", "pods"};
    const std::string unseen = "Nodes are " + std::string(stateName(analysis.snapshot().source(Kind::Node).state));
    for (std::size_t card = 0; card < names.size(); ++card) {
        doc::Bar bar = allocationBar(total, names[card]);
        bar.label += names[card] == "pods" ? " taken" : " requested";
        bar.figure = analysis.total ? bar.figure : unseen;
        show(*m_cards.at(card), bar);
    }
    const GpuTotal gpus = gpuTotal(analysis.gpus, soFar);
    doc::Bar bar{"GPUs requested"};
    bar.whole = static_cast<double>(gpus.healthy);
    bar.used = static_cast<double>(gpus.requested);
    bar.figure = analysis.total ? fmt::format("{} / {} {}", isKnown ? std::to_string(gpus.requested) : unknownFigure,
                                              gpus.healthy, gpus.sample ? gpuUnitText(*gpus.sample) : "GPUs")
                                : unseen;
    show(*m_cards.back(), bar);
}

const Alert* OverviewPage::selected() const {
    const auto& all = workspace().view()->alerts;
    const auto found = std::ranges::find(all, m_table->selectedId(), &Alert::id);
    return found == all.end() ? nullptr : &*found;
}

const IdleItem* OverviewPage::selectedIdle() const {
    const auto& all = workspace().view()->costs->idle;
    const auto found = std::ranges::find(all, m_idle->selectedId(), &IdleItem::id);
    return found == all.end() ? nullptr : &*found;
}

void OverviewPage::follow() {
    if (const Alert* item = workspace().view() ? selected() : nullptr) {
        Q_EMIT commandChosen(command::Show{item->subject});
    } else if (const IdleItem* idle = workspace().view() ? selectedIdle() : nullptr) {
        Q_EMIT commandChosen(command::Show{idle->subject});
    }
}

} // namespace headroom
