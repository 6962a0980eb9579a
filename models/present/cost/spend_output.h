#pragma once

#include "advice/savings.h"
#include "formats/json.h"

namespace headroom {

/// Adds the period to what costsJson() gave. Accounts that had something only in the period are added too.
void addSpending(Json& costs, const CostReview& review, const std::string& ns, const std::string& label);
std::string spendingText(const CostReview& review, const std::string& ns, const std::string& label);

/// Each with its heading. Those with no named row are left out, but for a label's.
std::vector<std::pair<std::string, SpendRows>> breakdownsOf(const Spending& spending, const std::string& ns,
                                                            const std::string& label);
/// Empty but where the label may have been there without being recorded.
std::string labelCaveat(const Spending& spending, const std::string& label);

} // namespace headroom
