#pragma once

#include "advice/savings.h"
#include "session/latest.h"
#include "ui/workspace/page_view.h"

#include <QDeadlineTimer>

class QTabBar;

namespace headroom {

class PeriodBox;

/// What the present hour costs and uses, or what a period cost, by group, hub user, Dask cluster and more.
class CostPage : public PageView {
public:
    explicit CostPage(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// What the rows are made from. One of the first two is set.
    struct Listing {
        std::shared_ptr<const CostSummary> costs;
        std::shared_ptr<const CostReview> review;
        int tab = 0;
        std::string label;
        ContextSettings scope;

        bool operator==(const Listing&) const = default;
    };
    struct Listed {
        std::vector<doc::Row> rows;
        SpendRows spend;
        Document summary;
    };

    static Listed list(const Listing& listing);

    std::optional<Vacancy> present(const Analysis& analysis) override;
    void presentHour(const Analysis& analysis);
    void presentPeriod();
    void presentRows(const Listing& wanted, std::size_t count);
    void review();
    void relist();
    void forgetReview();
    void forget() override;

    PeriodBox* m_period;
    DetailPane* m_summary;
    QTabBar* m_tabs;
    QLineEdit* m_label;
    Table* m_table;
    QLabel* m_basis;

    bool m_isPeriodSettled = false; ///< Until then, it opens on the last month if that has a day to show.
    std::shared_ptr<const CostReview> m_review;
    Prices m_reviewedPrices;
    QDeadlineTimer m_reviewAge;
    Latest<std::shared_ptr<const CostReview>> m_reviews;

    Listing m_listed; ///< What the rows on show, or those that are being made, come from.
    SpendRows m_spend;
    Latest<Listed> m_rows;
};

} // namespace headroom
