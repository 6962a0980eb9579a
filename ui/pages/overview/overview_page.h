#pragma once

#include "ui/workspace/page_view.h"

#include <array>

namespace headroom {

class CapacityCard;
struct IdleItem;

class OverviewPage : public PageView {
public:
    explicit OverviewPage(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void presentCapacity(const Analysis& analysis, bool isPartial);
    void presentIdle();
    void fitIdle();
    const Alert* selected() const;
    const IdleItem* selectedIdle() const;
    void follow();

    Table* m_table;
    Table* m_idle;
    std::array<CapacityCard*, 4> m_cards{};
};

} // namespace headroom
