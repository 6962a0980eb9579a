#pragma once

#include "session/latest.h"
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
    void askWhyStillUp(const NodeSummary& node, const GroupInfo& group);
    void forget() override;
    void carryOut(const Command& chosen);
    void describe(const NodeGroup& group);
    void chooseLabel();

    Table* m_groups;
    Table* m_nodes;
    QPushButton* m_byLabel;
    HistoryView* m_history;
    QTabWidget* m_tabs;

    Latest<Document> m_asking;
    std::weak_ptr<const Analysis> m_askedOn;
    std::string m_askedNode;
    Document m_stillUp; ///< Why that node stays up.
};

} // namespace headroom
