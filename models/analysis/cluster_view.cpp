#include "analysis/cluster_view.h"

#include "analysis/cost/cost_summary.h"
#include "analysis/dask/dask_alerts.h"
#include "analysis/hub/user_alerts.h"

namespace headroom {
namespace {

/// Schedulers report often, and seldom change what is idle.
bool costTheSame(const ClusterView& a, const ClusterView& b) {
    const auto idleness = [](const DaskSummary& cluster) {
        const Alert* alert = cluster.alert(AlertCode::Idle);
        return alert ? alert->detail : "";
    };
    return a.analysis == b.analysis && a.use == b.use &&
           std::ranges::equal(a.clusters, b.clusters, {}, idleness, idleness);
}

} // namespace

std::shared_ptr<ClusterView> buildView(const ViewInputs& inputs) {
    ClusterView view;
    view.analysis = inputs.analysis;
    view.now = inputs.now;
    view.use = inputs.use;

    view.clusters = summariseDask(*view.analysis, inputs.schedulers);
    view.alerts = view.analysis->alerts;
    const DaskPast past = inputs.recall ? inputs.recall(view.clusters) : DaskPast();
    for (DaskSummary& cluster : view.clusters) {
        inspectCluster(cluster, past, *view.analysis, view.now);
        for (const Alert& alert : cluster.alerts) {
            view.alerts.emplace_back(alert).title += ": Dask cluster " + cluster.layout->object().name;
        }
    }
    view.starts =
        inputs.starts
            ? inputs.starts
            : StartTracker("", StartTracker::Mode::Read).observe(view.analysis->model, view.analysis->pendingPods, {});
    std::ranges::move(findUserAlerts(view), std::back_inserter(view.alerts));
    std::ranges::stable_sort(view.alerts, {}, &Alert::severity);
    view.costs = inputs.previous && costTheSame(view, *inputs.previous)
                     ? inputs.previous->costs
                     : std::make_shared<const CostSummary>(summariseCosts(view));
    return std::make_shared<ClusterView>(std::move(view));
}

const DaskSummary* ClusterView::cluster(std::string_view id) const {
    const auto found = std::ranges::find_if(clusters, [&](const DaskSummary& each) { return each.layout->id() == id; });
    return found == clusters.end() ? nullptr : &*found;
}

} // namespace headroom
