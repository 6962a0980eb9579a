#include "actions/bounds/minimum_price.h"

#include "actions/dask_cluster.h"
#include "analysis/cost/pricing.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// What a minimum keeps running.
struct Kept {
    std::string_view noun;
    std::optional<NodePrice> price;
    std::optional<std::int64_t> copies = 1; ///< Of the minimum: one for each zone, where it is per zone.
};

Kept nodesKept(const Analysis& analysis, const BoundsRequest& request) {
    const GroupInfo* group = analysis.model.group(request.name);
    Kept kept{"node"};
    if (group && !group->nodes.empty()) {
        kept.price = analysis.model.prices().of(*group->nodes[0]);
    } else if (group && !group->shapes.empty()) {
        kept.price = analysis.model.prices().of(group->shapes[0], group->spot == true);
    }
    if (group && request.isPerZone) {
        const auto zones = std::max(std::ssize(group->units), std::ssize(group->zones));
        kept.copies = zones > 0 ? std::optional<std::int64_t>(zones) : std::nullopt;
    }
    return kept;
}

Kept keptBy(const Analysis& analysis, const BoundsRequest& request) {
    if (request.target == BoundsRequest::Target::Group) {
        return nodesKept(analysis, request);
    }
    const ClusterSnapshot& snapshot = analysis.snapshot();
    const PodAutoscaler* autoscaler = request.target == BoundsRequest::Target::PodAutoscaler
                                          ? findRecord(snapshot.podAutoscalers, request.name, request.ns)
                                          : nullptr;
    const std::string name = autoscaler ? autoscaler->target.name : request.name;
    if (autoscaler && !autoscaler->target.kind.starts_with("Dask")) {
        const Workload* deployment = findRecord(snapshot.deployments, name, request.ns);
        return {"pod", deployment ? podPrice(deployment->pod, analysis) : std::nullopt};
    }
    const auto layout = findCluster(analysis, request.ns, name);
    return {"worker", layout ? workerPrice(**layout, analysis) : std::nullopt};
}

} // namespace

void notePriceOfMinimum(Plan& plan, const Analysis& analysis, const BoundsRequest& request) {
    const int min = request.min.value_or(0);
    const int old = plan.undo ? plan.undo->min.value_or(min) : 0;
    if (plan.steps.empty() || old >= min) {
        return;
    }
    const Kept kept = keptBy(analysis, request);
    const std::string count = counted(min * kept.copies.value_or(1), kept.noun) + (kept.copies ? "" : " in each zone");
    if (!kept.price) {
        plan.note(Severity::Neutral,
                  fmt::format("This minimum keeps {} running, used or not. What that costs is unknown, "
                              "as no such {} has a price.",
                              count, kept.noun));
        return;
    }
    const double each = kept.price->usdPerHour * static_cast<double>(kept.copies.value_or(1));
    plan.note(Severity::Neutral,
              fmt::format("This minimum keeps {} running, used or not, for {} an hour (${} a month){}.", count,
                          priceText(each * min, kept.price->isUpperBound),
                          fmt::group_digits(std::llround(each * min * hoursPerMonth)),
                          old > 0 ? fmt::format(". The old minimum cost {} an hour",
                                                priceText(each * old, kept.price->isUpperBound))
                                  : ""));
}

} // namespace headroom
