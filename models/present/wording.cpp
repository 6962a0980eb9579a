#include "present/wording.h"

#include "core/enum_names.h"

#include <fmt/format.h>

namespace headroom {

std::string boundsText(const NodeGroup& group) {
    if (group.pool && !group.max) {
        Strings limits;
        for (const auto& [name, limit] : group.pool->limits) {
            limits.push_back(fmt::format("{} ≤ {}", name, resource::rounded(name, limit)));
        }
        return limits.empty() ? "no limit" : join(limits, ", ");
    }
    if (!group.min && !group.max) {
        return group.autoscaled || !group.scalingGap.empty() ? unknownFigure : notApplicable;
    }
    return fmt::format("{}–{}", group.pool && !group.min ? "0" : figureOf(group.min), figureOf(group.max));
}

std::string instanceText(const NodeGroup& group) {
    if (group.instanceTypes.size() == 1) {
        return group.instanceTypes[0];
    }
    if (group.instanceTypes.empty() && group.shapes.size() == 1) {
        const std::string type = group.shapes[0].node.instanceType();
        return type.empty() ? unknownFigure : type;
    }
    const auto count = group.instanceTypes.empty() ? std::ssize(group.shapes) : std::ssize(group.instanceTypes);
    return count == 0 ? unknownFigure : counted(count, "type");
}

std::string usageText(const std::optional<Allocation>& allocation, std::string_view name) {
    if (!allocation) {
        return unknownFigure;
    }
    if (!allocation->allocatable[name].isPositive()) {
        return notApplicable;
    }
    return allocation->requested
               ? resource::roundedShare(name, (*allocation->requested)[name], allocation->allocatable[name])
               : fmt::format("{} / {}", unknownFigure, resource::rounded(name, allocation->allocatable[name]));
}

std::string_view gpuUnitText(const GpuPool& pool) {
    return pool.isOtherChip()
               ? "devices"
               : enumNames<GpuKind>("whole GPUs", "MIG slices", "time-sliced", "DRA devices").of(pool.kind);
}

std::string physicalText(const GpuPool& pool) {
    return pool.physical == 0 && pool.advertised > 0 ? notApplicable : figureOf(pool.physical);
}

std::string dollarsText(double usd) {
    return usd < 99.995 ? fmt::format("${:.2f}", usd) : fmt::format("${}", fmt::group_digits(std::llround(usd)));
}

std::string hoursText(double hours) {
    return hours < 99.95 ? fmt::format("{:.1f}", hours) : fmt::format("{}", fmt::group_digits(std::llround(hours)));
}

std::string_view severityWord(Severity severity) {
    return enumNames<Severity>("Critical", "Warning", "Unknown", "In progress", "Good", "Note").of(severity);
}

std::string shareText(double share) {
    return fmt::format("{:.0f}%", share * 100);
}

} // namespace headroom
