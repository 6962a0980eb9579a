#pragma once

#include "core/node_group.h"

namespace headroom {

/// What one unit of a GPU resource is. Units of different kinds are never added up.
enum class GpuKind { Whole, Mig, Shared, Dra };

/// The GPUs that a node has, by its instance type and labels, whether or not it offers them to pods.
std::optional<GpuHardware> gpuHardwareOf(const Node& node);
/// What a unit of the resource `name` is on this node.
GpuKind gpuKindOf(const std::string& name, const Node& node, const std::optional<GpuHardware>& hardware);
/// Whether the node is so new that its driver and device plugin may not have started yet.
bool mayBeInstalling(const Node& node, Time now);
/// "nvidia" for nvidia.com/gpu, nvidia.com/mig-1g.5gb and gpu.nvidia.com. Empty for any other vendor than NVIDIA and
/// AMD.
std::string gpuVendorOf(std::string_view resourceOrDriver);
/// "Tesla-T4" and "nvidia-tesla-t4" both become "T4".
std::string gpuModelName(std::string_view spelling);

} // namespace headroom
