#pragma once

#include "ui/common/page_view.h"

namespace headroom {

class GpuMap;
class HistoryView;

class GpusPage : public PageView {
    Q_OBJECT
public:
    explicit GpusPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    Blocks blocksOf(const GpuPool& pool, const Analysis& analysis) const;

    Table* m_table;
    GpuMap* m_map;
    HistoryView* m_history;
    QTabWidget* m_tabs = nullptr;
};

} // namespace headroom
