#include "analysis/states.h"

#include "diagnosis/growth_limits.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::optional<State> poolState(const GroupInfo& group) {
    const NodePool& pool = *group.pool;
    if (const Condition* ready = pool.unmet("Ready")) {
        return State{Severity::Critical, "Not ready", excerpt(ready->message.empty() ? ready->reason : ready->message)};
    }
    const auto starting = std::ranges::count_if(
        group.claims, [](const auto& claim) { return !claim->deleting && claim->unmet("Initialized"); });
    if (starting > 0) {
        return State{Severity::Progress, "Scaling up", fmt::format("{} starting", counted(starting, "NodeClaim"))};
    }
    if (!group.shapes.empty() && std::ranges::none_of(group.shapes, [&](const NodeShape& each) {
            return exceededLimit(pool, pool.used, each.node).empty();
        })) {
        return State{Severity::Warning, "At its limit",
                     fmt::format("One more node of any type would pass its limits ({})", pool.limits.describe(": "))};
    }
    return std::nullopt;
}

std::optional<State> unitState(const GroupInfo& group) {
    for (const ScalingUnit& unit : group.units) {
        if (unit.scaleUp == ScaleUp::Backoff) {
            return State{Severity::Critical, "In backoff",
                         unit.errorCode.empty() ? "Its last scale-up failed"
                                                : excerpt(unit.errorCode + " " + unit.errorMessage)};
        }
        if (unit.scaleUp == ScaleUp::Unhealthy || unit.longUnregistered > 0) {
            return State{Severity::Critical, "Unhealthy",
                         fmt::format("{} of {} are ready", unit.ready, counted(unit.target, "machine"))};
        }
    }
    if (const auto unit = std::ranges::find(group.units, ScaleUp::InProgress, &ScalingUnit::scaleUp);
        unit != group.units.end()) {
        return State{Severity::Progress, "Scaling up",
                     fmt::format("{} of {} are ready", unit->ready, counted(unit->target, "machine"))};
    }
    if (!group.units.empty() && std::ranges::all_of(group.units, &ScalingUnit::isAtMax)) {
        return group.min == group.max && group.max
                   ? State{Severity::Neutral, "Fixed size", "Its minimum and maximum are equal"}
                   : State{Severity::Warning, "At maximum", "It cannot grow"};
    }
    return std::nullopt;
}

} // namespace

State stateOf(const GroupInfo& group, const ClusterModel& model) {
    const Autoscalers& autoscalers = model.autoscalers();
    const Controller& controller = autoscalers.controllerOf(group);
    if (group.autoscaled && !controller.fault.empty()) {
        return {controller.isRetired ? Severity::Neutral : Severity::Critical, "Autoscaler down",
                capitalised(controller.fault)};
    }
    if (auto state = group.pool ? poolState(group) : unitState(group)) {
        return *state;
    }
    if (const auto unready = std::ranges::count_if(group.nodes, [](const auto& node) { return !node->isReady(); });
        unready > 0) {
        return {Severity::Warning, fmt::format("{} not ready", unready),
                fmt::format("{} of its {} are ready", std::ssize(group.nodes) - unready,
                            counted(std::ssize(group.nodes), "node"))};
    }
    if (group.units.empty() && !group.pool) {
        if (group.nodes.empty() && platformOf(group.provider).maxAnnotation.empty() &&
            !platformOf(group.provider).hasNodePools) {
            return {Severity::Neutral, "Only declared", "The cluster does not list it"};
        }
        if (platformOf(group.provider).hasNodePools) {
            return {Severity::Unknown, "Unknown", "Its NodePool is not seen"};
        }
        return group.scalingGap.empty() ? State{Severity::Neutral, "No autoscaler", "No autoscaler reports on it"}
                                        : State{Severity::Unknown, "Unknown", capitalised(group.scalingGap)};
    }
    return group.size == 0 ? State{Severity::Neutral, "At zero", "It starts a node when a pod needs one"}
                           : State{Severity::Good, "Healthy", ""};
}

State stateOf(const Node& node) {
    if (!node.isReady()) {
        const Condition* ready = node.condition("Ready");
        return {Severity::Critical, "Not ready", ready ? excerpt(ready->message) : "It reports no Ready condition"};
    }
    if (node.cordoned) {
        return {Severity::Warning, "Cordoned", "It takes no new pods"};
    }
    const auto mark =
        std::ranges::find_if(node.taints, [](const Taint& taint) { return taint.repels() && taint.isTransient(); });
    return mark == node.taints.end() ? State{Severity::Good, "Ready", ""}
                                     : State{Severity::Warning, "Unavailable", "It has the taint " + mark->key};
}

State stateOf(const GpuPool& pool) {
    const auto silent =
        std::ranges::count_if(pool.nodes, [](const NodeGpus& each) { return each.advertised == 0 && !each.isNew; });
    if (pool.nodes.empty()) {
        return {Severity::Neutral, "At zero", "The group has no nodes now"};
    }
    if (silent > 0) {
        return {Severity::Critical, "Not offered",
                fmt::format("{} with GPUs advertise{} no {}", counted(silent, "node"), silent == 1 ? "s" : "",
                            pool.resource)};
    }
    if (pool.healthy < pool.advertised) {
        return {Severity::Critical, "Unhealthy",
                fmt::format("The device plugin has marked {} of {} {} unhealthy", pool.advertised - pool.healthy,
                            pool.advertised, pool.resource)};
    }
    if (std::ranges::count(pool.nodes, 0, &NodeGpus::advertised) > 0) {
        return {Severity::Progress, "Starting", "A new node does not advertise its GPUs yet"};
    }
    if (!pool.largestFree) {
        return {Severity::Unknown, "Use unknown", "Not every pod can be seen"};
    }
    return *pool.largestFree > 0 ? State{Severity::Good, "Has room", ""} : State{Severity::Neutral, "None free", ""};
}

State stateOf(const PodAutoscaler& autoscaler) {
    for (const char* type : {"AbleToScale", "ScalingActive"}) {
        if (const Condition* unmet = autoscaler.unmet(type)) {
            return {Severity::Warning, "Not scaling", excerpt(unmet->reason + ": " + unmet->message)};
        }
    }
    if (!autoscaler.current) {
        return {Severity::Unknown, "No status", "Its controller has not reported on it"};
    }
    if (autoscaler.current != autoscaler.desired) {
        return {Severity::Progress, "Scaling"};
    }
    return autoscaler.current >= autoscaler.max ? State{Severity::Neutral, "At maximum"}
                                                : State{Severity::Good, "Ready"};
}

} // namespace headroom
