#pragma once

#include "ui/common/page_view.h"

class QTabBar;

namespace headroom {

/// Estimated cost, and measured use beside requests, by group, hub user, Dask cluster and namespace.
class CostPage : public PageView {
    Q_OBJECT
public:
    explicit CostPage(Workspace& workspace);

private:
    /// What the rows are made from.
    struct Listing {
        std::shared_ptr<const CostSummary> costs;
        int breakdown = 0;
        ContextSettings scope;

        std::vector<Row> rows() const;
        bool operator==(const Listing&) const = default;
    };

    std::optional<Vacancy> present(const Analysis& analysis) override;
    void presentRows(const Listing& wanted, std::size_t count);
    void forget() override;
    void act(const std::string& action);

    QTabBar* m_tabs;
    Table* m_table;
    QLabel* m_basis;
    Listing m_listed;
    std::unique_ptr<QObject> m_listing; ///< Set while rows are made in the background. Without it they never arrive.
};

} // namespace headroom
