#pragma once

#include "core/devices.h"
#include "placement/verdict.h"

namespace headroom {

/// Whether a device meets a selector of a DeviceClass or a ResourceClaim. It reads the part of CEL that drivers'
/// examples use: comparisons, `&&`, `||`, `!`, `in`, and the methods of strings, quantities and versions.
/// Anything else, and an attribute that the device lacks, give Unknown.
Fit meetsSelector(std::string_view expression, const std::string& driver, const Device& device);

} // namespace headroom
