#include "platforms/bounds_snippet.h"

#include "core/shell.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// The entry that holds the group back.
std::string fullUnitOf(const NodeGroup& group) {
    if (group.units.empty()) {
        return group.name;
    }
    const auto full = std::ranges::find_if(group.units, &ScalingUnit::isAtMax);
    return (full == group.units.end() ? group.units[0] : *full).name;
}

BoundsChange raiseOf(const NodeGroup& group, int max, bool needsMin, bool hasZonalBounds) {
    const std::string& pool = group.selector.empty() ? group.name : group.selector.begin()->second;
    BoundsChange change{
        .pool = isPlainName(pool) ? pool : placeholderFor("pool"), .max = max, .isAutoscaled = group.autoscaled};
    if (group.isMinCertain && (needsMin || hasZonalBounds)) {
        change.min = group.min;
    } else if (hasZonalBounds && group.units.size() > 1 && haveEqualMaxima(group.units)) {
        // With the minimum left alone, the bounds must stay of the kind that they seem to be.
        int each = ((max - 1) / static_cast<int>(group.units.size())) + 1;
        for (const ScalingUnit& unit : group.units) {
            each = std::max({each, unit.max.value_or(0), unit.target});
        }
        change.max = each;
        change.isPerZone = true;
    }
    return change;
}

} // namespace

const std::string* nodesFlagOf(const std::string& unit, const Settings& autoscalerFlags) {
    const auto [first, end] = autoscalerFlags.equal_range("--nodes");
    const auto own = std::find_if(first, end, [&](const auto& each) { return each.second.ends_with(":" + unit); });
    return own == end ? nullptr : &own->second;
}

std::string raiseMaxSnippet(const NodeGroup& group, int max, const Settings& autoscalerFlags) {
    // A cloud ends the nodes beyond a maximum.
    max = std::max({max, group.max.value_or(0), group.size.value_or(0), sumOf(group.units, &ScalingUnit::target)});
    const std::string unit = fullUnitOf(group);
    if (const std::string* flag = nodesFlagOf(unit, autoscalerFlags)) {
        return fmt::format("--nodes={}:{}:{}", excerpt(before(*flag, ":")), max, excerpt(unit));
    }
    if (unit.starts_with("MachineSet/openshift-machine-api/")) {
        // OpenShift writes the annotations from a MachineAutoscaler.
        return fmt::format("maxReplicas: {} # in its MachineAutoscaler", max);
    }
    const Platform& platform = platformOf(group.provider);
    if (!platform.tool) {
        return platform.maxAnnotation.empty() ? fmt::format("maxSize: {}", max)
                                              : fmt::format("{}: \"{}\"", platform.maxAnnotation, max);
    }
    const CloudTool& tool = *platform.tool;
    Labels names;
    for (const std::string& key : tool.names) {
        if (!includes(tool.defaultedNames, key)) {
            names[key] = placeholderFor(key);
        }
    }
    return shellCommand(tool.boundsCommand(raiseOf(group, max, tool.needsBothBounds, platform.hasZonalBounds), names));
}

} // namespace headroom
