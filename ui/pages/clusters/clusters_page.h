#pragma once

#include "ui/workspace/page_view.h"

class QPushButton;

namespace headroom {

/// A row for each watched context, and for the open one.
class ClustersPage : public PageView {
public:
    explicit ClustersPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& /*analysis*/) override { return presentAlone(); }
    std::optional<Vacancy> presentAlone() override;

    Table* m_table;
    QPushButton* m_choose;
    QTimer m_pause;
};

} // namespace headroom
