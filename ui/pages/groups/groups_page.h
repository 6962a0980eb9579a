#pragma once

#include "ui/workspace/page_view.h"

#include <QPushButton>

namespace headroom {

class HistoryView;

class GroupsPage : public PageView {
public:
    explicit GroupsPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void presentNodes(const GroupSummary* group, const Analysis& analysis);
    void carryOut(const Command& chosen);
    void chooseLabel();

    Table* m_groups;
    Table* m_nodes;
    QPushButton* m_byLabel;
    HistoryView* m_history;
    QTabWidget* m_tabs;
};

} // namespace headroom
