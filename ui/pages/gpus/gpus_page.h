#pragma once

#include "ui/workspace/page_view.h"

namespace headroom {

class GpuMap;
class HistoryView;

class GpusPage : public PageView {
public:
    explicit GpusPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    Document detailsOf(const GpuPool& pool, const Analysis& analysis) const;

    Table* m_table;
    GpuMap* m_map;
    HistoryView* m_history;
    QTabWidget* m_tabs = nullptr;
};

} // namespace headroom
