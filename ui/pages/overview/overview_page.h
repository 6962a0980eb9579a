#pragma once

#include "present/cluster_map.h"
#include "session/latest.h"
#include "ui/workspace/page_view.h"

#include <array>

namespace headroom {

class FigureCard;
class MapView;

class OverviewPage : public PageView {
public:
    explicit OverviewPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    QLayout* makeCards();
    void presentCards(const ClusterView& view, bool isPartial);
    void presentMap();
    void presentDetails(const ClusterView& view, bool isPartial);
    /// Opens the page of the row that is selected.
    void follow();

    MapView* m_map;
    Table* m_table;
    std::array<FigureCard*, 5> m_cards{};
    Latest<ClusterMap> m_mapping;
    std::weak_ptr<const Analysis> m_mapped;
    std::string m_mappedNamespace;
};

} // namespace headroom
