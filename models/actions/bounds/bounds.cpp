#include "actions/bounds/bounds.h"

#include "actions/bounds/group_bounds.h"
#include "actions/bounds/minimum_price.h"
#include "actions/bounds/owners.h"
#include "actions/dask_cluster.h"
#include "actions/gateway/gateway_plan.h"
#include "actions/retire/retire_plan.h"

#include <fmt/format.h>

namespace headroom {
namespace {

FieldEdit editOf(const Json& object, const std::string& key, int value) {
    return {Json::json_pointer("/spec/" + key), at(object, "spec", key), value};
}

Result<void> addDaskBounds(Plan& plan, const Planning& planning, const DaskLayout& layout,
                           const BoundsRequest& request) {
    const auto& autoscaler = layout.autoscaler;
    if (!autoscaler) {
        return refuse(fmt::format("Dask cluster {} has no DaskAutoscaler, so it has no bounds.", layout.id()),
                      "Its owner makes one with cluster.adapt(). To make it smaller now, retire workers.");
    }
    const auto bounds = resolveBounds(request, autoscaler->min, autoscaler->max);
    const auto object =
        bounds.and_then([&](Bounds) { return planning.cluster.get(ObjectRef::to(Kind::DaskAutoscaler, *autoscaler)); });
    if (!object) {
        return tl::make_unexpected(object.error());
    }
    warnOfOwners(plan, *object);
    describeBounds(plan, request, autoscaler->min, autoscaler->max, bounds->min, bounds->max);
    if (bounds->min < std::min(autoscaler->min, bounds->max)) {
        plan.note(Severity::Warning, "With a lower minimum, the operator later removes idle workers by itself. Unless "
                                     "the scheduler's HTTP API is on, that can lose their results.");
    }
    // Even with no surplus now, the autoscaler could grow past a lower maximum before it is written.
    const int size = layout.deploymentsIn(layout.defaultGroup());
    if (bounds->max < std::max(autoscaler->max, size) || bounds->min < std::min(autoscaler->min, size) ||
        layout.unfinished) {
        plan.changes.clear();
        return addRetirement(plan, planning.cluster, layout, {.consent = request.consent}, bounds->min, bounds->max);
    }
    plan.addPatch(refTo(Kind::DaskAutoscaler, *object),
                  {editOf(*object, "minimum", bounds->min), editOf(*object, "maximum", bounds->max)});
    return {};
}

/// What a HorizontalPodAutoscaler scales.
struct Scaled {
    SizeCheckStep size;
    bool holdsResults = false;
};

/// The workload itself says how many pods there are: the autoscaler's status may lag, or be empty.
Result<Scaled> scaledBy(const Planning& planning, const PodAutoscaler& autoscaler, const Json& object) {
    const auto& [kind, name] = autoscaler.target;
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    Scaled scaled{{refTo(Kind::PodAutoscaler, object), Json::json_pointer("/status/currentReplicas"),
                   integerOf(at(object, "status", "currentReplicas")).value_or(0)}};
    if (kind.starts_with("Dask")) {
        scaled.size.object = {Kind::WorkerGroup, autoscaler.ns, kind == "DaskCluster" ? name + "-default" : name};
        scaled.size.replicas = Json::json_pointer("/spec/worker/replicas");
        scaled.holdsResults = true;
        return planning.cluster.get(scaled.size.object).map([&](const Json& group) {
            scaled.size.most =
                std::max(scaled.size.most, integerOf(at(group, "spec", "worker", "replicas")).value_or(1));
            return scaled;
        });
    }
    std::vector<const Pod*> pods;
    for (const auto& pod : snapshot.pods) {
        const bool isOwn =
            pod->controller == autoscaler.target || (kind == "Deployment" && deploymentNameOf(*pod) == name);
        if (isOwn && pod->ns == autoscaler.ns && !pod->deleting) {
            pods.push_back(pod.get());
        }
    }
    scaled.size.most = std::max(scaled.size.most, static_cast<int>(pods.size()));
    if (const Workload* deployment =
            kind == "Deployment" ? findRecord(snapshot.deployments, name, autoscaler.ns) : nullptr) {
        scaled.size = {ObjectRef::to(Kind::Deployment, *deployment), Json::json_pointer("/spec/replicas"),
                       std::max(scaled.size.most, deployment->replicas)};
        pods.push_back(&deployment->pod);
    }
    scaled.holdsResults = std::ranges::any_of(pods, [](const Pod* pod) { return pod->framework != Framework::None; });
    return scaled;
}

Result<void> addSurplus(Plan& plan, const PodAutoscaler& autoscaler, Scaled scaled, const BoundsRequest& request) {
    const auto& [kind, name] = autoscaler.target;
    const int surplus = scaled.size.most - request.max.value_or(scaled.size.most);
    if (surplus > 0 && kind.starts_with("Dask")) {
        return refuse(
            fmt::format("The Dask operator would delete {} without moving their results.", counted(surplus, "worker")),
            "Retire them first.");
    }
    if (surplus > 0) {
        const std::string risk =
            !scaled.holdsResults ? fmt::format("{} of {} {} will be deleted.", counted(surplus, "pod"), kind, name)
                                 : fmt::format("The autoscaler would delete {} of {} {} without moving their results.",
                                               counted(surplus, "worker"), kind, name);
        if (!scaled.holdsResults || plan.offer(request.consent, name, "Delete those workers with their results")) {
            plan.note(Severity::Warning, risk);
        } else {
            plan.refusal = refuse(risk, "Wait until their work is over, or accept the loss (--force).").value();
        }
    }
    scaled.size.most = std::max(scaled.size.most, request.max.value_or(0));
    plan.steps.push_back({fmt::format("Check that {} {} has not grown", kind, name), std::move(scaled.size)});
    return {};
}

/// The workers that only the old minimum keeps go as soon as they are idle, which is when they just hold results.
void guardMinimum(Plan& plan, const PodAutoscaler& autoscaler, const Scaled& scaled, const BoundsRequest& request,
                  int min) {
    const int unkept = std::min(scaled.size.most, min) - request.min.value_or(min);
    if (unkept <= 0 || !scaled.holdsResults) {
        return;
    }
    const std::string risk =
        fmt::format("Under that minimum, the autoscaler may delete {} of {} {} without moving their results.",
                    counted(unkept, "worker"), autoscaler.target.kind, autoscaler.target.name);
    if (plan.offer(request.consent, "minimum", "Let the autoscaler delete idle workers with their results")) {
        plan.note(Severity::Warning, risk);
    } else if (!plan.refusal) {
        plan.refusal = refuse(risk, "Wait until their work is over, and then accept that (--force).").value();
    }
}

Result<void> addPodAutoscalerBounds(Plan& plan, const Planning& planning, BoundsRequest request) {
    const PodAutoscaler* known = findRecord(planning.analysis.snapshot().podAutoscalers, request.name, request.ns);
    if (!known) {
        return failure(
            Stage::Usage,
            fmt::format("No HorizontalPodAutoscaler \"{}\" can be seen in namespace {}.", request.name, request.ns),
            "headroomctl workers lists those that can.");
    }
    return planning.cluster.get(ObjectRef::to(Kind::PodAutoscaler, *known)).and_then([&](const Json& object) {
        const int min = integerOf(at(object, "spec", "minReplicas")).value_or(1);
        const auto max = integerOf(at(object, "spec", "maxReplicas"));
        Result<void> checked = resolveBounds(request, min, max).map([](Bounds) {});
        const bool lowersMax = request.max && request.max < max;
        if (checked && (lowersMax || (request.min && request.min < min))) {
            checked = scaledBy(planning, *known, object).and_then([&](const Scaled& scaled) {
                Result<void> done;
                if (lowersMax) {
                    done = request.isRevert && scaled.holdsResults && scaled.size.most > request.max
                               ? deferMaximum(plan, request, min, counted(scaled.size.most, "worker"))
                               : addSurplus(plan, *known, scaled, request);
                }
                return done.map([&] { guardMinimum(plan, *known, scaled, request, min); });
            });
        }
        return checked.and_then([&] { return resolveBounds(request, min, max); }).map([&](Bounds bounds) {
            warnOfOwners(plan, object);
            describeBounds(plan, request, min, max, bounds.min, bounds.max);
            plan.addPatch(refTo(Kind::PodAutoscaler, object),
                          {editOf(object, "minReplicas", bounds.min), editOf(object, "maxReplicas", bounds.max)});
        });
    });
}

Result<void> checkRequest(const BoundsRequest& request) {
    if (!request.min && !request.max && request.limits.empty()) {
        return failure(Stage::Usage, "No bound was given.", "Give a minimum, a maximum or a limit.");
    }
    if (!request.limits.empty() && request.target != BoundsRequest::Target::Group) {
        return failure(Stage::Usage, "Only a Karpenter NodePool has limits.", "Give a minimum or a maximum.");
    }
    return request.min && request.max ? resolveBounds(request, {}, {}).map([](Bounds) {}) : Result<void>();
}

} // namespace

Result<Bounds> resolveBounds(const BoundsRequest& request, std::optional<int> min, std::optional<int> max) {
    min = request.min ? request.min : min;
    max = request.max ? request.max : max;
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

void describeBounds(Plan& plan, const BoundsRequest& request, std::optional<int> min, std::optional<int> max,
                    std::optional<int> newMin, std::optional<int> newMax) {
    for (const auto& [name, old, next] : {std::tuple("Minimum", min, newMin), {"Maximum", max, newMax}}) {
        if (next) {
            plan.change(fmt::format("{}{}", name, request.isPerZone ? " per zone" : ""),
                        old ? std::to_string(*old) : "unknown", std::to_string(*next));
        }
    }
    if ((min || !newMin) && (max || !newMax) && (!min || !max || *min <= *max)) {
        // A bound that this leaves alone is not this action's to put back.
        plan.undo = {request.target,
                     request.ns,
                     request.name,
                     newMin && newMin != min ? min : std::nullopt,
                     newMax && newMax != max ? max : std::nullopt,
                     {},
                     request.isPerZone,
                     request.cloud};
    }
}

Result<void> deferMaximum(Plan& plan, BoundsRequest& request, std::optional<int> min, const std::string& present) {
    const int max = std::exchange(request.max, std::nullopt).value_or(0);
    const std::string obstacle = fmt::format("A maximum of {} would end some of the {} that run now.", max, present);
    const std::string later =
        fmt::format("Revert the same entry again once no more than {} {} left.", max, max == 1 ? "is" : "are");
    if (!request.min || request.min == min) {
        return refuse(obstacle, later);
    }
    plan.remainder = fmt::format("Only the minimum is put back. {} {}", obstacle, later);
    plan.note(Severity::Warning, plan.remainder);
    return {};
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const BoundsRequest& request) {
    plan.ns = request.ns;
    return checkRequest(request)
        .and_then([&] {
            if (request.target == BoundsRequest::Target::Group) {
                return addGroupBounds(plan, planning, request);
            }
            if (request.target == BoundsRequest::Target::PodAutoscaler) {
                plan.title = fmt::format("Set the bounds of HorizontalPodAutoscaler {}/{}", request.ns, request.name);
                return addPodAutoscalerBounds(plan, planning, request);
            }
            return readLayout(planning, request.ns, request.name).and_then([&](const DaskLayout& layout) {
                plan.title = "Set the bounds of Dask cluster " + layout.id();
                return layout.gateway ? addGatewayAdapt(plan, planning.cluster, layout, request)
                                      : addDaskBounds(plan, planning, layout, request);
            });
        })
        .map([&] { notePriceOfMinimum(plan, planning.analysis, request); });
}

} // namespace headroom
