#include "diagnosis/growth_limits.h"

#include <span>

namespace headroom {
namespace {

// A machine normally joins within two or three minutes. Karpenter gives up on it after fifteen.
constexpr std::chrono::minutes usualJoiningTime{6};

Resources soManyNodes(std::int64_t count) {
    Resources amounts;
    amounts.set(resource::nodes, Quantity::fromUnits(count));
    return amounts;
}

/// What is left of a maximum that is one total for all its zones. Each of them reports all of that as its own.
std::optional<int> sharedSpare(const NodeGroup& group) {
    const int max = group.max.value_or(0);
    int sum = 0;
    for (const ScalingUnit& unit : group.units) {
        if (!group.max || unit.max > max) {
            return std::nullopt;
        }
        sum += unit.max.value_or(0);
    }
    if (sum <= max) {
        return std::nullopt;
    }
    return max - sumOf(group.units, &ScalingUnit::target);
}

} // namespace

bool isFailing(const ScalingUnit& unit) {
    return unit.scaleUp == ScaleUp::Backoff || unit.scaleUp == ScaleUp::Unhealthy || unit.longUnregistered > 0;
}

int nodesComing(const ScalingUnit& unit) {
    const int coming = std::max(unit.target - unit.registered - unit.longUnregistered, 0) + unit.notStarted;
    if (unit.scaleUp == ScaleUp::InProgress) {
        return unit.longUnregistered > 0 ? coming : std::max(coming, 1);
    }
    return unit.scaleUp == ScaleUp::Idle ? coming : 0;
}

bool isUnfinished(const NodeClaim& claim) {
    const Condition* initialized = claim.condition("Initialized");
    const bool isDone = initialized ? initialized->holds == true
                                    : !claim.nodeName.empty() &&
                                          std::ranges::all_of(claim.conditions,
                                                              [](const Condition& each) { return each.holds == true; });
    return !claim.deleting && !isDone;
}

const Condition* launchError(const NodeClaim& claim) {
    const Condition* launched = claim.unmet("Launched");
    return launched && !launched->reason.empty() && launched->reason != "AwaitingReconciliation" ? launched : nullptr;
}

bool isOverdue(const NodeClaim& claim, const NodePool& pool, Time now) {
    const Condition* health = pool.condition("NodeRegistrationHealthy");
    return now - claim.created.value_or(now) >= usualJoiningTime || (health && health->holds == false);
}

Resources poolUsage(const GroupInfo& group, const PodsAhead* ahead) {
    Resources used = group.pool->used;
    for (const NodeSource& source : ahead ? std::span(ahead->limits.sources) : std::span<const NodeSource>()) {
        if (source.group == group.name && !source.isComing) {
            std::ranges::for_each(source.added,
                                  [&](NodeId id) { used += footprintOf(*ahead->simulation.node(id).node); });
        }
    }
    return used;
}

std::string exceededLimit(const NodePool& pool, const Resources& used, const Node& node) {
    const auto exceeded = std::ranges::find_if(
        pool.limits, [&](const auto& each) { return used[each.first] + footprintOf(node, each.first) > each.second; });
    return exceeded == pool.limits.end() ? "" : exceeded->first;
}

Resources limitsFor(const NodePool& pool, const Resources& needed) {
    Resources raised;
    for (const auto& [name, limit] : pool.limits) {
        if (needed[name] > limit) {
            raised.set(name, resource::isBytes(name)
                                 ? Quantity::fromUnits((needed[name].units() / gibibyte + 1) * gibibyte)
                                 : needed[name]);
        }
    }
    return raised;
}

std::vector<ClusterLimit> clusterLimits(const ClusterModel& model) {
    const Controller& autoscaler = model.autoscalers().clusterAutoscaler;
    std::vector<ClusterLimit> limits;
    for (const auto& [flag, name, unit] : {std::tuple("--max-nodes-total", resource::nodes, std::int64_t(1)),
                                           {"--cores-total", resource::cpu, 1},
                                           {"--memory-total", resource::memory, gibibyte}}) {
        const std::string value = autoscaler.setting(flag);
        const auto most = parseCount(name == resource::nodes ? value : after(value, ":"));
        if (most && (most > 0 || name != resource::nodes)) {
            ClusterLimit& limit =
                limits.emplace_back(ClusterLimit{flag, std::string(name), Quantity::fromUnits(*most) * unit});
            for (const auto& node : model.snapshot().nodes) {
                limit.used = limit.used + footprintOf(*node, name);
            }
        }
    }
    return limits;
}

GroupLimits::GroupLimits(const ClusterModel& model, Scope scope) {
    for (const ClusterLimit& each : scope == Scope::Unlimited ? std::vector<ClusterLimit>() : clusterLimits(model)) {
        spare.set(each.resource, each.limit - each.used);
    }
    for (const auto& group : model.groups()) {
        NodeSource blank{.group = group->name, .isCapped = !group->pool, .sizesToFit = group->pool != nullptr};
        std::ranges::transform(group->fresh, std::back_inserter(blank.templates),
                               [](const NodeInfo& each) { return &each; });
        if (!group->pool) {
            addUnits(blank, *group, scope);
            continue;
        }
        if (scope == Scope::SpareAndComing && !group->fresh.empty()) {
            addClaims(blank, *group, model.snapshot().now);
        }
        for (const auto& [name, limit] : scope == Scope::Unlimited ? Resources() : group->pool->limits) {
            blank.spare.set(name, limit - group->pool->used[name]);
        }
        sources.push_back(std::move(blank));
    }
}

void GroupLimits::addUnits(const NodeSource& blank, const GroupInfo& group, Scope scope) {
    const std::optional<int> shared = sharedSpare(group);
    const ScalingUnit whole{.max = group.max, .target = group.size.value_or(0), .registered = group.size.value_or(0)};
    for (const ScalingUnit& unit : group.units.empty() ? std::vector{whole} : group.units) {
        NodeSource source = blank;
        source.unit = unit.name;
        source.zone = unit.zone;
        if (scope == Scope::SpareAndComing && nodesComing(unit) > 0) {
            NodeSource& coming = sources.emplace_back(source);
            coming.spare = soManyNodes(nodesComing(unit));
            coming.isComing = true;
        }
        if (scope != Scope::Unlimited && (unit.max || isFailing(unit))) {
            source.spare = soManyNodes(isFailing(unit) ? 0 : shared.value_or(unit.max.value_or(0) - unit.target));
            source.sharesSpare = shared.has_value();
        }
        sources.push_back(std::move(source));
    }
}

void GroupLimits::addClaims(const NodeSource& blank, const GroupInfo& group, Time now) {
    for (const auto& claim : group.claims) {
        if (!isUnfinished(*claim) || launchError(*claim) || isOverdue(*claim, *group.pool, now)) {
            continue;
        }
        NodeSource& source = sources.emplace_back(blank);
        source.spare = soManyNodes(1);
        source.isComing = true;
        // A claim has its size, zone and instance type only once it is launched.
        if (claim->allocatable.has(resource::pods)) {
            const auto typeOf = [](const NodeInfo& each) { return each.node->instanceType(); };
            const auto same = std::ranges::find(group.fresh, labelValue(claim->labels, label::instanceType), typeOf);
            const NodeInfo& like = same == group.fresh.end() ? group.fresh[0] : *same;
            const NodeShape& shape = m_claimShapes.emplace_back(NodeShape{
                {{.labels = claim->labels}, like.node->taints, false, claim->allocatable, claim->allocatable}});
            NodeInfo& nodeInfo = m_claimNodes.emplace_back(like.withNode(shape.node));
            nodeInfo.shape = &shape;
            nodeInfo.open = &m_unknownLabels;
            source.templates = {&nodeInfo};
        }
    }
}

} // namespace headroom
