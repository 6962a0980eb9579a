#pragma once

#include "session/latest.h"
#include "ui/workspace/page_view.h"

#include <QDeadlineTimer>

namespace headroom {

class HistoryView;

class PendingPage : public PageView {
public:
    explicit PendingPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    void hideEvent(QHideEvent* event) override;
    /// Where they are many, rows that only bring those on show up to date come later.
    void listPods(std::vector<const PendingPods*> listed);
    const PendingPods* selected(const Analysis& analysis) const;
    Document detailsOf(const PendingPods& pending, const ClusterSnapshot& snapshot) const;
    void fetchLogs(const PendingPods& pending);

    Table* m_table;
    HistoryView* m_history;
    Latest<std::vector<doc::Row>> m_listing;
    std::weak_ptr<const ClusterView> m_listedOf;
    std::optional<std::string> m_listedIn;             ///< The namespace of the rows on show.
    std::string m_logsOf;                              ///< The id of the problem that m_logs belong to.
    std::map<std::string, Result<std::string>> m_logs; ///< By container.
    QDeadlineTimer m_logsExpire;
};

} // namespace headroom
