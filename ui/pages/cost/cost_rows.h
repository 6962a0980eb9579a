#pragma once

#include "advice/savings.h"
#include "analysis/cost/cost_summary.h"
#include "present/document/parts.h"

namespace headroom {

/// One tab of the Cost page.
struct CostTab {
    std::string_view title;
    Breakdown by;
    std::vector<Account> CostSummary::* accounts; ///< Those of the present hour. Null where only a period has the tab.
    std::string_view whenEmpty;
};

const std::vector<CostTab>& costTabs();
std::vector<doc::Column> costColumns(bool isPeriod);
doc::Row rowOf(const Account& account);
doc::Row rowOf(const SpendRow& row, const Spend& total);

/// The row's share and its spend over time.
Document spendDetails(const SpendRow& row, const Spending& spending);
/// The largest savings with their evidence, and what bounds the figures.
Document reviewDetails(const CostReview& review, const std::string& label, const std::string& ns);

} // namespace headroom
