#pragma once

#include "ui/common/page_view.h"

#include <QDeadlineTimer>

namespace headroom {

class HistoryView;

class PendingPage : public PageView {
    Q_OBJECT
public:
    explicit PendingPage(Workspace& workspace);

Q_SIGNALS:
    void trialWanted(const headroom::Pod& pod);
    void profileWanted(const headroom::Pod& pod);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    const PendingPods* selected(const Analysis& analysis) const;
    Blocks blocksOf(const PendingPods& pending, const ClusterSnapshot& snapshot) const;
    void fetchLogs(const PendingPods& pending);
    void act(const std::string& action);

    Table* m_table;
    HistoryView* m_history;
    std::string m_logsOf;                              ///< The id of the problem that m_logs belong to.
    std::map<std::string, Result<std::string>> m_logs; ///< By container.
    QDeadlineTimer m_logsExpire;
};

} // namespace headroom
