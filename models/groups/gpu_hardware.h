#pragma once

#include "core/node_group.h"

namespace headroom {

/// The GPUs that a node has, by its instance type and labels, whether or not it offers them to pods.
std::optional<GpuHardware> gpuHardwareOf(const Node& node);
/// Whether the node is so new that its driver and device plugin may not have started yet.
bool mayBeInstalling(const Node& node, Time now);
/// "nvidia" for nvidia.com/gpu, nvidia.com/mig-1g.5gb and gpu.nvidia.com. Empty for any other vendor than NVIDIA and
/// AMD.
std::string gpuVendorOf(std::string_view resourceOrDriver);
/// "Tesla-T4" and "nvidia-tesla-t4" both become "T4".
std::string gpuModelName(std::string_view spelling);

} // namespace headroom
