#include "actions/bounds/bounds.h"

#include "actions/bounds/group_bounds.h"
#include "actions/bounds/owners.h"
#include "actions/dask_cluster.h"
#include "actions/gateway.h"
#include "actions/retire/retire_plan.h"

#include <fmt/format.h>

namespace headroom {
namespace {

FieldEdit editOf(const Json& object, const std::string& key, int value) {
    return {Json::json_pointer("/spec/" + key), at(object, "spec", key), value};
}

Result<void> addDaskBounds(Plan& plan, const Planning& planning, const DaskLayout& layout, const BoundsWish& wish) {
    const auto& autoscaler = layout.autoscaler;
    if (!autoscaler) {
        return refuse(fmt::format("Dask cluster {} has no DaskAutoscaler, so it has no bounds.", layout.id()),
                      "Its owner makes one with cluster.adapt(). To make it smaller now, retire workers.");
    }
    const auto bounds = resolveBounds(wish, autoscaler->min, autoscaler->max);
    const auto object =
        bounds.and_then([&](Bounds) { return planning.cluster.get(ObjectRef::to(Kind::DaskAutoscaler, *autoscaler)); });
    if (!object) {
        return tl::make_unexpected(object.error());
    }
    warnOfOwners(plan, *object);
    describeBounds(plan, wish, autoscaler->min, autoscaler->max, *bounds);
    if (bounds->min < std::min(autoscaler->min, bounds->max)) {
        plan.note(Severity::Warning, "With a lower minimum, the operator removes idle workers by itself. Unless the "
                                     "scheduler's HTTP API is on, that can lose their results.");
    }
    // Even with no surplus now, the autoscaler could grow past a lower maximum before it is written.
    if (bounds->max < std::max(autoscaler->max, layout.deploymentsIn(layout.defaultGroup())) || layout.unfinished) {
        plan.changes.clear();
        return addRetirement(plan, planning.cluster, layout, {.allowsSpill = wish.allowsSpill}, bounds->min,
                             bounds->max);
    }
    plan.addPatch(refTo(Kind::DaskAutoscaler, *object),
                  {editOf(*object, "minimum", bounds->min), editOf(*object, "maximum", bounds->max)});
    return {};
}

/// Where it scales Dask workers, their own group says how many there are: its status may lag, or be empty.
Result<int> sizeOf(const Planning& planning, const PodAutoscaler& autoscaler, const Json& object) {
    const int reported = integerOf(at(object, "status", "currentReplicas")).value_or(0);
    const auto& [kind, name] = autoscaler.target;
    if (!kind.starts_with("Dask")) {
        return reported;
    }
    const std::string group = kind == "DaskCluster" ? name + "-default" : name;
    return planning.cluster.get({Kind::WorkerGroup, autoscaler.ns, group}).map([&](const Json& found) {
        return std::max(reported, integerOf(at(found, "spec", "worker", "replicas")).value_or(1));
    });
}

Result<void> addPodAutoscalerBounds(Plan& plan, const Planning& planning, const BoundsWish& wish) {
    const PodAutoscaler* known = findRecord(planning.analysis.snapshot().podAutoscalers, wish.name, wish.ns);
    if (!known) {
        return failure(
            Stage::Usage,
            fmt::format("No HorizontalPodAutoscaler \"{}\" can be seen in namespace {}.", wish.name, wish.ns),
            "headroomctl workers lists those that can.");
    }
    return planning.cluster.get(ObjectRef::to(Kind::PodAutoscaler, *known)).and_then([&](const Json& object) {
        const int min = integerOf(at(object, "spec", "minReplicas")).value_or(1);
        const auto max = integerOf(at(object, "spec", "maxReplicas"));
        return resolveBounds(wish, min, max).and_then([&](Bounds bounds) -> Result<void> {
            const auto size = bounds.max < max ? sizeOf(planning, *known, object) : 0;
            if (!size) {
                return tl::make_unexpected(size.error());
            }
            const int surplus = *size - bounds.max;
            if (surplus > 0 && known->target.kind.starts_with("Dask")) {
                return refuse(fmt::format("The Dask operator would delete {} without moving their results.",
                                          counted(surplus, "worker")),
                              "Retire them first.");
            }
            if (surplus > 0) {
                plan.note(Severity::Warning, fmt::format("{} of {} {} will be deleted.", counted(surplus, "pod"),
                                                         known->target.kind, known->target.name));
            }
            warnOfOwners(plan, object);
            describeBounds(plan, wish, min, max, bounds);
            plan.addPatch(refTo(Kind::PodAutoscaler, object),
                          {editOf(object, "minReplicas", bounds.min), editOf(object, "maxReplicas", bounds.max)});
            return {};
        });
    });
}

Result<void> checkWish(const BoundsWish& wish) {
    if (!wish.min && !wish.max && wish.limits.empty()) {
        return failure(Stage::Usage, "No bound was given.", "Give a minimum, a maximum or a limit.");
    }
    if (!wish.limits.empty() && wish.target != BoundsWish::Target::Group) {
        return failure(Stage::Usage, "Only a Karpenter NodePool has limits.", "Give a minimum or a maximum.");
    }
    return wish.min && wish.max ? resolveBounds(wish, {}, {}).map([](Bounds) {}) : Result<void>();
}

} // namespace

Result<Bounds> resolveBounds(const BoundsWish& wish, std::optional<int> min, std::optional<int> max) {
    min = wish.min ? wish.min : min;
    max = wish.max ? wish.max : max;
    if (!min || !max) {
        return failure(Stage::Usage, fmt::format("The present {} is not known.", min ? "maximum" : "minimum"),
                       "Give both a minimum and a maximum.");
    }
    if (*min > *max) {
        return refuse(fmt::format("The minimum, {}, would be above the maximum, {}.", *min, *max),
                      "Lower the minimum, or raise the maximum.");
    }
    return Bounds{*min, *max};
}

void describeBounds(Plan& plan, const BoundsWish& wish, std::optional<int> min, std::optional<int> max, Bounds bounds) {
    const std::string_view scope = wish.isPerZone ? " per zone" : "";
    plan.change(fmt::format("Minimum{}", scope), min ? std::to_string(*min) : "unknown", std::to_string(bounds.min));
    plan.change(fmt::format("Maximum{}", scope), max ? std::to_string(*max) : "unknown", std::to_string(bounds.max));
    if (min && max && *min <= *max) {
        // A bound that this leaves alone is not this action's to put back.
        plan.undo = {wish.target,
                     wish.ns,
                     wish.name,
                     min == bounds.min ? std::nullopt : min,
                     max == bounds.max ? std::nullopt : max,
                     {},
                     wish.isPerZone,
                     wish.cloud};
    }
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const BoundsWish& wish) {
    return checkWish(wish).and_then([&] {
        if (wish.target == BoundsWish::Target::Group) {
            return addGroupBounds(plan, planning, wish);
        }
        if (wish.target == BoundsWish::Target::PodAutoscaler) {
            plan.title = fmt::format("Set the bounds of HorizontalPodAutoscaler {}/{}", wish.ns, wish.name);
            return addPodAutoscalerBounds(plan, planning, wish);
        }
        return readLayout(planning, wish.ns, wish.name).and_then([&](const DaskLayout& layout) {
            plan.title = "Set the bounds of Dask cluster " + layout.id();
            return layout.gateway ? addGatewayAdapt(plan, planning.cluster, layout, wish)
                                  : addDaskBounds(plan, planning, layout, wish);
        });
    });
}

} // namespace headroom
