#include "actions/bounds/cloud_plan.h"

#include <limits>

#include <fmt/format.h>

#include "actions/eviction_risk.h"

namespace headroom {
namespace {

/// One without names or commands for a platform that has no known tool.
const CloudTool& toolOf(const NodeGroup& group) {
    static const CloudTool none;
    const std::optional<CloudTool>& tool = platformOf(group.provider).tool;
    return tool ? *tool : none;
}

ContextClues cluesOf(const std::optional<Context>& context) {
    if (!context) {
        return {};
    }
    const ExecConfig plugin = context->user.exec.value_or(ExecConfig());
    return {context->name, context->cluster.server, plugin.arguments, plugin.environment};
}

/// A cloud that shrinks a group picks the nodes itself, and retires no worker.
Result<void> checkShrinking(Plan& plan, const Planning& planning, const GroupInfo& group, int surplus) {
    if (surplus <= 0) {
        return {};
    }
    const ClusterSnapshot& snapshot = planning.analysis.snapshot();
    Strings holders;
    if (!snapshot.source(Kind::Pod).isComplete() || !snapshot.source(Kind::Node).isComplete()) {
        holders.emplace_back("pods that Headroom cannot see");
    }
    for (const NodeInfo* nodeInfo : group.nodeInfos) {
        for (const Pod* pod : nodeInfo->pods) {
            if (holdsWork(*pod)) {
                appendUnique(holders, pod->holder.describe());
            }
        }
    }
    if (!holders.empty()) {
        return refuse(fmt::format("The cloud may end any {} of {} to meet that maximum, with the work of {}.",
                                  counted(surplus, "node"), group.title(), listed(holders)),
                      fmt::format("{}rain nodes, and lower the maximum once the autoscaler has removed them.",
                                  group.min > 0 ? "Lower the minimum alone first. Then d" : "D"));
    }
    plan.note(Severity::Warning, fmt::format("The cloud may end {} of its own choice.", counted(surplus, "node")));
    return {};
}

/// The nodes that exist or are on their way. Absent where neither they nor a fresh status can be seen.
std::optional<int> presentSize(const NodeGroup& group, const ClusterSnapshot& snapshot) {
    const int nodes = static_cast<int>(group.nodes.size());
    if (group.hasFreshStatus) {
        return std::max(nodes, sumOf(group.units, &ScalingUnit::target));
    }
    return snapshot.source(Kind::Node).isComplete() ? std::optional(nodes) : std::nullopt;
}

int surplusOf(const NodeGroup& group, int size, const CommandStep& step, int zones) {
    if (!step.max) {
        return 0;
    }
    std::map<std::string, int> byZone;
    std::ranges::for_each(group.nodes, [&](const auto& node) { ++byZone[node->zone()]; });
    for (const ScalingUnit& unit : group.hasFreshStatus ? group.units : std::vector<ScalingUnit>()) {
        byZone[unit.zone] = std::max(byZone[unit.zone], unit.target);
    }
    int inZones = 0;
    for (const auto& [zone, count] : byZone) {
        inZones += step.isPerZone && !zone.empty() ? std::max(count - *step.max, 0) : 0;
    }
    return std::max(size - *step.max * zones, inZones);
}

/// Those that are given, then those that can be guessed, then a placeholder for each one that is `missing`.
Result<Labels> cloudNamesOf(const GroupInfo& group, Labels names, const std::optional<Context>& context,
                            Strings& missing) {
    const Strings needed = cloudNamesFor(group);
    for (const auto& [key, value] : names) {
        if (!includes(needed, key) || !isPlainName(value)) {
            return failure(Stage::Usage, fmt::format("\"{}={}\" does not name this group's cloud cluster.", key, value),
                           fmt::format("It takes {}.", listed(needed)));
        }
    }
    if (group.selector.empty() || !isPlainName(group.selector.begin()->second)) {
        return refuse(fmt::format("The cloud's own name for {} is not known.", group.title()),
                      "Import the file that declares it.");
    }
    names.merge(guessCloudNames(group, context));
    for (const std::string& key : needed) {
        if (names.emplace(key, placeholderFor(key)).second) {
            missing.push_back(key);
        }
    }
    return names;
}

/// Some tools need both bounds, and so does a group whose bounds may be of the other kind, per zone or total.
Result<Bounds> boundsOf(const CommandStep& step, const NodeGroup& group, const BoundsRequest& request,
                        std::optional<int> oldMin) {
    const bool needsBoth =
        toolOf(group).needsBothBounds || (platformOf(group.provider).hasZonalBounds && !group.units.empty() &&
                                          group.hasFreshStatus && (!oldMin || !request.max));
    return needsBoth ? resolveBounds(request, step.min, step.max)
                     : resolveBounds(request, step.min.value_or(0), step.max.value_or(std::numeric_limits<int>::max()));
}

std::optional<int> desiredSize(const NodeGroup& group, std::optional<int> size, const Bounds& bounds) {
    if (toolOf(group).needsSizeInBounds && size && (size < bounds.min || size > bounds.max)) {
        return std::clamp(*size, bounds.min, bounds.max);
    }
    return std::nullopt;
}

} // namespace

Strings cloudNamesFor(const NodeGroup& group) {
    return toolOf(group).names;
}

Labels guessCloudNames(const NodeGroup& group, const std::optional<Context>& context) {
    const auto guess = toolOf(group).guessNames;
    Labels names;
    for (const auto& [key, value] : guess ? guess(group, cluesOf(context)) : NameGuesses()) {
        if (isPlainName(value)) {
            names.emplace(key, value);
        }
    }
    return names;
}

Result<Bounds> addCloudCommand(Plan& plan, const Planning& planning, const GroupInfo& group, BoundsRequest request) {
    CommandStep step{.selector = group.selector,
                     .units = group.units,
                     .statusNamespace = planning.analysis.snapshot().source(Kind::StatusMap).onlyNamespace,
                     .isPerZone = request.isPerZone};
    const auto names = cloudNamesOf(group, request.cloud, planning.context, step.missing);
    if (!names) {
        return tl::make_unexpected(names.error());
    }
    const int zones =
        request.isPerZone ? static_cast<int>(std::max({group.units.size(), group.zones.size(), std::size_t(1)})) : 1;
    if (const int most = std::numeric_limits<int>::max() / zones; request.max > most) {
        return failure(Stage::Usage, fmt::format("That maximum is too large for each of {}.", counted(zones, "zone")),
                       "Choose a lower maximum.");
    }
    const bool isSameScope = request.isPerZone == hasBoundsPerZone(group) || group.units.size() <= 1;
    const auto inScope = [&](std::optional<int> bound) {
        return bound && isSameScope ? std::optional(*bound / zones) : std::nullopt;
    };
    const std::optional<int> oldMin = group.min == 0 ? group.min : inScope(group.min);
    const std::optional<int> oldMax = inScope(group.max);
    const std::optional<int> size = presentSize(group, planning.analysis.snapshot());
    if (request.isRevert && request.max && size > *request.max * zones) {
        if (auto deferred = deferMaximum(plan, request, oldMin, counted(size.value_or(0), "node")); !deferred) {
            return tl::make_unexpected(deferred.error());
        }
    }
    // A bound that was not asked for is repeated only where it is sure to be the cloud's own.
    step.min = request.min || !group.isMinCertain ? request.min : oldMin;
    step.max = request.max || !group.hasFreshStatus ? request.max : oldMax;
    step.repeatsMin = step.min && !request.min;
    auto bounds = boundsOf(step, group, request, oldMin);
    if (!bounds) {
        return bounds;
    }
    if (!size && step.max && !(oldMax && step.max >= oldMax)) {
        return refuse(
            fmt::format("Headroom cannot see how many nodes {} has, so that maximum may end some.", group.title()),
            "Choose a context that may list nodes.");
    }
    const Bounds after{step.min.value_or(oldMin.value_or(0)), step.max.value_or(oldMax.value_or(bounds->min))};
    const int surplus = surplusOf(group, size.value_or(0), step, zones);
    step.endsNodes = surplus > 0;
    return checkShrinking(plan, planning, group, surplus).map([&] {
        describeBounds(plan, request, group.isMinCertain ? oldMin : std::nullopt, oldMax, step.min, step.max);
        const auto desired = desiredSize(group, size, *bounds);
        if (size && (desired || step.max)) {
            step.largestSize = std::max(*size, desired.value_or(step.max.value_or(0) * zones));
        }
        if (desired > size) {
            plan.note(Severity::Neutral,
                      fmt::format("The command sets the size from {} to {}. Do not keep it for later: it would end any "
                                  "nodes beyond that.",
                                  size.value_or(0), desired.value_or(0)));
        }
        const CloudTool& tool = toolOf(group);
        step.arguments = tool.boundsCommand(
            {group.selector.begin()->second, step.min, step.max, desired, step.isPerZone, group.autoscaled}, *names);
        step.variables = tool.accountVariables ? tool.accountVariables(cluesOf(planning.context)) : Labels();
        // Bounds that a file or an old status gives may not be the cloud's own.
        if (!plan.changes.empty() || !group.hasFreshStatus) {
            plan.steps.push_back(
                {fmt::format("Run {}, then wait for the autoscaler to report the new bounds", step.arguments[0]),
                 step});
        }
        return Bounds{after.min * zones, after.max * zones};
    });
}

} // namespace headroom
