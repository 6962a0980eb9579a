#include "platforms/bounds_snippet.h"

#include "core/shell.h"
#include "platforms/platform.h"

#include <fmt/format.h>

namespace headroom {
namespace {

int evenShare(int total, std::size_t parts) {
    return ((total - 1) / static_cast<int>(parts)) + 1;
}

/// A group that no status lists is its own entry.
std::vector<ScalingUnit> unitsOf(const NodeGroup& group) {
    return group.units.empty() ? std::vector{ScalingUnit{group.name}} : group.units;
}

int ceilingOf(const ScalingUnit& unit) {
    return std::max(unit.max.value_or(0), unit.target);
}

/// The line that sets one entry's maximum where no flag does.
std::string maxSetting(const Platform& platform, const std::string& unit, int max, bool namesUnit) {
    if (unit.starts_with("MachineSet/openshift-machine-api/")) {
        // OpenShift writes the annotations from a MachineAutoscaler.
        return fmt::format("maxReplicas: {} # in {}", max,
                           namesUnit ? "the MachineAutoscaler of " + excerpt(unit) : "its MachineAutoscaler");
    }
    const std::string comment = namesUnit ? " # for " + excerpt(unit) : "";
    return platform.maxAnnotation.empty() ? fmt::format("maxSize: {}{}", max, comment)
                                          : fmt::format("{}: \"{}\"{}", platform.maxAnnotation, max, comment);
}

/// Each entry that may serve the pod gets an even share, as most do not tell their zone.
MaxRaise raiseEachUnit(const NodeGroup& group, int max, const Settings& autoscalerFlags, const Strings& zones) {
    const std::vector<ScalingUnit> units = unitsOf(group);
    std::ranges::for_each(units, [&](const ScalingUnit& unit) { max -= ceilingOf(unit); });
    const int more = evenShare(std::max(max, 1), units.size());
    Strings lines;
    for (const ScalingUnit& unit : units) {
        if (zones.empty() || unit.zone.empty() || includes(zones, unit.zone)) {
            const int own = ceilingOf(unit) + more;
            const std::string* flag = nodesFlagOf(unit.name, autoscalerFlags);
            lines.push_back(flag ? fmt::format("--nodes={}:{}:{}", excerpt(before(*flag, ":")), own, excerpt(unit.name))
                                 : maxSetting(platformOf(group.provider), unit.name, own, units.size() > 1));
        }
    }
    MaxRaise raise{join(lines, "\n")};
    if (units.size() > 1) {
        raise.morePerUnit = more;
    }
    return raise;
}

BoundsChange raiseOf(const NodeGroup& group, int max, bool needsMin, bool hasZonalBounds) {
    const std::string& pool = group.selector.empty() ? group.name : group.selector.begin()->second;
    BoundsChange change{
        .pool = isPlainName(pool) ? pool : placeholderFor("pool"), .max = max, .isAutoscaled = group.autoscaled};
    if (group.isMinCertain && (needsMin || hasZonalBounds)) {
        change.min = group.min;
    } else if (hasZonalBounds && group.units.size() > 1 && haveEqualMaxima(group.units)) {
        // With the minimum left alone, the bounds must stay of the kind that they seem to be.
        int each = evenShare(max, group.units.size());
        for (const ScalingUnit& unit : group.units) {
            each = std::max(each, ceilingOf(unit));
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

MaxRaise raiseMax(const NodeGroup& group, int max, const Settings& autoscalerFlags, const Strings& zones) {
    // A cloud ends the nodes beyond a maximum.
    max = std::max({max, group.max.value_or(0), group.size.value_or(0), sumOf(group.units, &ScalingUnit::target)});
    const Platform& platform = platformOf(group.provider);
    const bool hasFlag = std::ranges::any_of(
        unitsOf(group), [&](const ScalingUnit& unit) { return nodesFlagOf(unit.name, autoscalerFlags) != nullptr; });
    if (!hasFlag && group.provider == Provider::Kops) {
        // kOps itself shares an instance group's maximum out among its zones.
        return {maxSetting(platform, group.name, max, false)};
    }
    if (hasFlag || !platform.tool) {
        return raiseEachUnit(group, max, autoscalerFlags, zones);
    }
    const CloudTool& tool = *platform.tool;
    Labels names;
    for (const std::string& key : tool.names) {
        if (!includes(tool.defaultedNames, key)) {
            names[key] = placeholderFor(key);
        }
    }
    const BoundsChange change = raiseOf(group, max, tool.needsBothBounds, platform.hasZonalBounds);
    MaxRaise raise{shellCommand(tool.boundsCommand(change, names))};
    if (change.isPerZone) {
        raise.perZone = change.max;
    }
    return raise;
}

} // namespace headroom
