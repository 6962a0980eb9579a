#include "ui/pages/cost/cost_page.h"

#include "present/usage_output.h"
#include "present/wording.h"
#include "ui/pages/cost/account_details.h"
#include "ui/widgets/safe_text.h"

#include <QTabBar>

#include <fmt/format.h>

namespace headroom {
namespace {

struct Breakdown {
    std::string_view title;
    std::vector<Account> CostSummary::* accounts;
    std::string_view whenEmpty;
};

constexpr std::array<Breakdown, 4> breakdowns{
    {{"Node groups", &CostSummary::groups, "There are no nodes."},
     {"Hub users", &CostSummary::users, "No hub user has a server on a node."},
     {"Dask clusters", &CostSummary::daskClusters, "No Dask cluster has a pod on a node."},
     {"Other pods", &CostSummary::namespaces, "No other pod is on a node."}}};

doc::Cell usedCell(const Account& account, std::string_view name) {
    return {usedText(account, name), account.members == 0 ? "" : requestedText(account, name) + " requested",
            account.used ? (*account.used)[name].toDouble() : -1};
}

doc::Row rowOf(const Account& account) {
    return {account.id(),
            {{account.name, membersText(account) + (account.owner.empty() ? "" : " · " + account.owner)},
             {costText(account.cost), "", account.cost.known().value_or(-1)},
             usedCell(account, resource::cpu),
             usedCell(account, resource::memory),
             {gpuLoadText(account), account.gpu && account.gpu->memoryUsed ? gpuMemoryText(*account.gpu) : "",
              account.gpu ? account.gpu->load : -1}},
            account.ns};
}

} // namespace

CostPage::CostPage(Workspace& workspace)
    : PageView(workspace, "Use and cost"),
      m_tabs(new QTabBar),
      m_table(new Table("Costs", {{"Name", 23},
                                  {"Per hour", 14, true},
                                  {"CPU used", 20, true},
                                  {"Memory used", 25, true},
                                  {"GPU load", 20, true}})),
      m_basis(makeParagraph("", TextStyle::Small)) {
    m_tabs->setObjectName(qs("Breakdown"));
    m_tabs->setAccessibleName(qs("Breakdown"));
    m_tabs->setDrawBase(false);
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    for (const Breakdown& each : breakdowns) {
        m_tabs->addTab(qs(each.title));
    }
    Panel* panel = framed(m_tabs);
    panel->column().addWidget(m_table, 1);
    auto* content = new QWidget;
    auto* column = bareLayout<QVBoxLayout>(content, 8);
    column->addWidget(panel, 1);
    column->addWidget(m_basis);
    setContent(content, m_table);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_table->setRows({});
        forget();
        refresh();
    });
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
}

std::optional<Vacancy> CostPage::present(const Analysis& analysis) {
    const Source& nodes = analysis.snapshot().source(Kind::Node);
    const Source& pods = analysis.snapshot().source(Kind::Pod);
    if (auto vacancy = vacancyFor(nodes); vacancy && !pods.isKnown()) {
        return vacancy;
    }
    const CostSummary& costs = *workspace().view()->costs;
    const Breakdown& breakdown = breakdowns.at(m_tabs->currentIndex());
    const std::vector<Account>& accounts = costs.*breakdown.accounts;
    presentRows({workspace().view()->costs, m_tabs->currentIndex(), workspace().contextSettings()}, accounts.size());
    const std::string gap = (breakdown.accounts == &CostSummary::groups ? nodes : pods).gap();
    const std::string whenEmpty = gap.empty() ? std::string(breakdown.whenEmpty) : capitalised(gap) + ".";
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
    return std::nullopt;
}

std::vector<doc::Row> CostPage::Listing::rows() const {
    std::vector<doc::Row> made;
    for (const Account& account : *costs.*breakdowns.at(breakdown).accounts) {
        if (scope.lists(account.ns)) {
            made.push_back(rowOf(account));
        }
    }
    return made;
}

void CostPage::presentRows(const Listing& wanted, std::size_t count) {
    if (std::exchange(m_listed, wanted) == wanted) {
        return;
    }
    if (count <= manyRows) {
        m_rows.cancel();
        m_table->setRows(wanted.rows());
        return;
    }
    m_rows.refresh([wanted] { return wanted.rows(); },
                   [this](std::vector<doc::Row> rows) {
                       m_table->setRows(std::move(rows));
                       refresh();
                   });
}

void CostPage::forget() {
    m_listed = {};
    m_rows.cancel();
}

} // namespace headroom
