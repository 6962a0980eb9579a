#include "ui/pages/cost/cost_page.h"

#include "present/cost/spend_parts.h"
#include "present/usage_output.h"
#include "ui/pages/cost/account_details.h"
#include "ui/pages/cost/cost_rows.h"
#include "ui/widgets/period_box.h"
#include "ui/widgets/safe_text.h"

#include <QLineEdit>
#include <QTabBar>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds reviewLifetime{60};

} // namespace

CostPage::CostPage(Workspace& workspace)
    : PageView(workspace, "Use and cost"),
      m_period(new PeriodBox("The present hour")),
      m_summary(new DetailPane),
      m_tabs(new QTabBar),
      m_label(new QLineEdit),
      m_table(new Table("Costs", costColumns(false))),
      m_basis(makeParagraph("", TextStyle::Small)) {
    m_tabs->setObjectName(qs("Breakdown"));
    m_tabs->setAccessibleName(qs("Breakdown"));
    m_tabs->setDrawBase(false);
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    std::ranges::for_each(costTabs(), [this](const CostTab& each) { m_tabs->addTab(qs(each.title)); });
    m_label->setObjectName(qs("Label"));
    m_label->setAccessibleName(qs("The key of a label"));
    m_label->setPlaceholderText(qs("The key of a pod's label, such as team"));
    m_summary->setAccessibleName(qs("Summary"));
    Panel* panel = framed(m_tabs);
    auto* field = new QHBoxLayout;
    field->setContentsMargins(8, 0, 8, 0);
    field->addWidget(m_label);
    panel->column().addLayout(field);
    panel->column().addWidget(m_table, 1);
    auto* content = new QWidget;
    auto* column = bareLayout<QVBoxLayout>(content, 10);
    column->addWidget(m_summary);
    column->addWidget(panel, 1);
    column->addWidget(m_basis);
    addTool(m_period);
    setContent(content, m_table, 66);

    connect(m_tabs, &QTabBar::currentChanged, this, &CostPage::relist);
    connect(m_label, &QLineEdit::textChanged, this, &CostPage::relist);
    connect(m_period, &QComboBox::activated, this, [this] {
        m_isPeriodSettled = true;
        forgetReview();
        relist();
    });
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
}

std::optional<Vacancy> CostPage::present(const Analysis& analysis) {
    m_period->setVisible(hasHistory());
    m_period->setNow(workspace().view()->now);
    if (hasHistory() && (m_period->currentIndex() > 0 || !m_isPeriodSettled)) {
        review();
    }
    const bool isPeriod = m_period->currentIndex() > 0;
    if (auto vacancy = vacancyFor(analysis.snapshot().source(Kind::Node));
        vacancy && !isPeriod && !analysis.snapshot().source(Kind::Pod).isKnown()) {
        return vacancy;
    }
    {
        const QSignalBlocker quiet(m_tabs);
        for (int tab = m_tabs->count() - 1; tab >= 0; --tab) {
            // A call that changes nothing makes Qt forget that the last one needs a new layout.
            if (const bool isShown = isPeriod || costTabs().at(tab).accounts; isShown != m_tabs->isTabVisible(tab)) {
                m_tabs->setTabVisible(tab, isShown);
            }
        }
        m_tabs->setCurrentIndex(m_tabs->isTabVisible(m_tabs->currentIndex()) ? m_tabs->currentIndex() : 0);
    }
    m_label->setVisible(costTabs().at(m_tabs->currentIndex()).by == Breakdown::Label);
    m_summary->setVisible(isPeriod);
    m_basis->setVisible(!isPeriod);
    m_table->setColumns(costColumns(isPeriod));
    isPeriod ? presentPeriod() : presentHour(analysis);
    return std::nullopt;
}

void CostPage::review() {
    const Prices& prices = workspace().settings().prices;
    if (!m_reviewAge.hasExpired() && m_reviewedPrices == prices) {
        return;
    }
    m_reviewAge.setRemainingTime(reviewLifetime);
    m_reviewedPrices = prices;
    const auto view = workspace().view();
    m_reviews.refresh(
        [view, prices, database = workspace().session()->database(),
         period = m_period->period(view->now).value_or(Period::last(retention, view->now))] {
            return freedInBackground(
                std::make_shared<const CostReview>(reviewCosts(database, period, {prices}, *view)));
        },
        [this](std::shared_ptr<const CostReview> found) {
            m_review = std::move(found);
            if (!std::exchange(m_isPeriodSettled, true) && m_review->spending.observed >= std::chrono::days(1)) {
                m_period->choose(retention);
                relist();
            } else {
                refresh();
            }
        });
}

void CostPage::presentHour(const Analysis& analysis) {
    const CostSummary& costs = *workspace().view()->costs;
    const CostTab& tab = costTabs().at(m_tabs->currentIndex());
    const std::vector<Account>& accounts = costs.*tab.accounts;
    presentRows({workspace().view()->costs, nullptr, m_tabs->currentIndex(), "", workspace().contextSettings()},
                accounts.size());
    const std::string gap = analysis.snapshot().source(tab.by == Breakdown::Group ? Kind::Node : Kind::Pod).gap();
    const std::string whenEmpty = gap.empty() ? std::string(tab.whenEmpty) : capitalised(gap) + ".";
    m_table->setEmptyText(m_rows.isBusy() ? "Listing…" : whenEmpty);

    const Account& total = costs.total;
    if (total.cost.known() && total.unrequested) {
        setSubtitle(fmt::format("{} an hour, {} of it for room that no pod requests", costText(total.cost),
                                costText(Cost::of(total.unrequested->usd))));
    } else {
        setSubtitle(total.cost.known() ? costText(total.cost) + " an hour" : "The cost is unknown");
    }
    m_basis->setText(qs(
        fmt::format("Estimates for the nodes alone. {} {}", join(costs.priceNotes, " "), join(costs.usageGaps, " "))));

    const auto selected = std::ranges::find(accounts, m_table->selectedId(), &Account::id);
    Document document;
    if (selected != accounts.end()) {
        document = accountDetails(*selected, costs);
        doc::Buttons buttons{{{"Set prices…", command::EditPrices{}}}};
        if (selected->type == Account::Type::Group) {
            buttons.buttons.push_back(
                {"Open in Node groups", command::Show{{AlertSubject::Kind::Group, selected->id()}}});
        } else if (selected->type == Account::Type::DaskCluster && workspace().view()->cluster(selected->id())) {
            buttons.buttons.push_back(
                {"Open in Workers", command::Show{{AlertSubject::Kind::DaskCluster, selected->id()}}});
        }
        document.emplace_back(std::move(buttons));
    }
    detail().present(m_table->selectedId(), std::move(document));
}

void CostPage::presentPeriod() {
    if (!m_review) {
        m_table->setEmptyText("Adding up…");
        return;
    }
    const std::string label = m_label->isVisible() ? m_label->text().trimmed().toStdString() : "";
    presentRows({nullptr, m_review, m_tabs->currentIndex(), label, workspace().contextSettings()},
                m_review->spending.payers.size());
    m_table->setEmptyText(m_rows.isBusy() ? "Listing…" : "Nothing was observed in this period.");
    setSubtitle("Estimates for the nodes alone");
    const auto selected = std::ranges::find(m_spend, m_table->selectedId(), &SpendRow::id);
    Document document = selected == m_spend.end()
                            ? Document{doc::Heading{capitalised(m_review->spending.period.title())}}
                            : spendDetails(*selected, m_review->spending);
    std::ranges::move(reviewDetails(*m_review, label, workspace().ns()), std::back_inserter(document));
    detail().present(m_table->selectedId(), std::move(document));
}

CostPage::Listed CostPage::list(const Listing& listing) {
    const CostTab& tab = costTabs().at(listing.tab);
    Listed made;
    if (listing.costs) {
        for (const Account& account : *listing.costs.*tab.accounts) {
            listing.scope.lists(account.ns) ? made.rows.push_back(rowOf(account)) : void();
        }
        return made;
    }
    const Spending& spending = listing.review->spending;
    made.spend = spending.rows({tab.by, listing.label, listing.scope.ns});
    std::ranges::transform(made.spend, std::back_inserter(made.rows),
                           [&](const SpendRow& row) { return rowOf(row, spending.total); });
    doc::SpendChart chart = spendChart(spending, made.spend);
    chart.height = 115;
    made.summary = {spendTiles(*listing.review, listing.scope.ns), std::move(chart)};
    return made;
}

void CostPage::presentRows(const Listing& wanted, std::size_t count) {
    if (std::exchange(m_listed, wanted) == wanted) {
        return;
    }
    const auto take = [this](Listed made) {
        m_table->setRows(std::move(made.rows), m_listed.costs != nullptr);
        m_spend = std::move(made.spend);
        m_summary->present("", std::move(made.summary));
        resizeEvent(nullptr);
    };
    if (count <= manyRows) {
        m_rows.cancel();
        take(list(wanted));
        return;
    }
    m_rows.refresh([wanted] { return list(wanted); },
                   [this, take](Listed made) {
                       take(std::move(made));
                       refresh();
                   });
}

void CostPage::resizeEvent(QResizeEvent* /*event*/) {
    // Once the layout has given it its width.
    QTimer::singleShot(0, m_summary, [this] { m_summary->setFixedHeight(m_summary->neededHeight()); });
}

void CostPage::relist() {
    m_table->setRows({});
    m_spend.clear();
    m_listed = {};
    m_rows.cancel();
    refresh();
}

void CostPage::forgetReview() {
    m_reviews.cancel();
    m_review.reset();
    m_reviewAge = {};
    m_summary->present("", {});
    detail().present("", {});
}

void CostPage::forget() {
    m_listed = {};
    m_spend.clear();
    m_rows.cancel();
    forgetReview();
    m_isPeriodSettled = false;
    m_period->setCurrentIndex(0);
}

} // namespace headroom
