#pragma once

#include "analysis/cost/pricing.h"

namespace headroom {

// The short forms that the window's tables and the command line's share.

inline constexpr auto unknownFigure = "?";
inline constexpr auto notApplicable = "–";

template <class Number>
std::string figureOf(const std::optional<Number>& number) {
    return number ? std::to_string(*number) : unknownFigure;
}

/// "0–5" for a group with bounds, its limits for a NodePool.
std::string boundsText(const NodeGroup& group);
/// "m5.xlarge", or "12 types" for a pool that may choose.
std::string instanceText(const NodeGroup& group);
/// "12 / 29.9 GiB", with "?" where the requests are unknown.
std::string usageText(const std::optional<Allocation>& allocation, std::string_view name);
/// "whole GPUs", "MIG slices".
std::string_view gpuUnitText(const GpuPool& pool);
/// A dash where the nodes' GPUs are counted under another of their resources.
std::string physicalText(const GpuPool& pool);

/// "$1,234", or "$12.34" for less than a hundred.
std::string dollarsText(double usd);
/// "1,234", or "12.3" for less than a hundred.
std::string hoursText(double hours);
/// "Critical", "Warning".
std::string_view severityWord(Severity severity);
/// "12%".
std::string shareText(double share);

} // namespace headroom
