#pragma once

#include "session/latest.h"
#include "ui/workspace/page_view.h"

class QTabBar;

namespace headroom {

/// Estimated cost, and measured use beside requests, by group, hub user, Dask cluster and namespace.
class CostPage : public PageView {
public:
    explicit CostPage(Workspace& workspace);

private:
    /// What the rows are made from.
    struct Listing {
        std::shared_ptr<const CostSummary> costs;
        int breakdown = 0;
        ContextSettings scope;

        std::vector<doc::Row> rows() const;
        bool operator==(const Listing&) const = default;
    };

    std::optional<Vacancy> present(const Analysis& analysis) override;
    void presentRows(const Listing& wanted, std::size_t count);
    void forget() override;

    QTabBar* m_tabs;
    Table* m_table;
    QLabel* m_basis;
    Listing m_listed; ///< What the rows on show, or those that are being made, come from.
    Latest<std::vector<doc::Row>> m_rows;
};

} // namespace headroom
