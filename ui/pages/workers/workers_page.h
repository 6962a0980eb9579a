#pragma once

#include "ui/workspace/page_view.h"

namespace headroom {

class HistoryView;

/// Dask clusters and their workers, and HorizontalPodAutoscalers.
class WorkersPage : public PageView {
public:
    explicit WorkersPage(Workspace& workspace);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    Vacancy emptyVacancy(const ClusterSnapshot& snapshot) const;
    void presentCluster(const DaskSummary& cluster, const ClusterView& view);
    void presentAutoscaler(const PodAutoscaler& autoscaler);
    const PodAutoscaler* selectedAutoscaler(const ClusterView& view) const;
    const WorkerSummary* selectedWorker(const DaskSummary& cluster) const;

    Table* m_clusters;
    HistoryView* m_history;
    Table* m_workers;
};

} // namespace headroom
