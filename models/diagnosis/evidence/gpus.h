#pragma once

#include "core/node_group.h"
#include "core/taint.h"
#include "diagnosis/cause.h"
#include "diagnosis/known_errors.h"
#include "diagnosis/references.h"

namespace headroom::evidence {

/// A GPU resource that a node does not offer.
struct GpuRequest {
    std::string resource;
    NodeRef node;
    bool isOfGroup = false; ///< What holds for the node holds for its group.
    bool isObserved = false;
    bool operator==(const GpuRequest&) const = default;
};

struct GpuUnhealthy {
    static constexpr Cause cause = Cause::GpuUnhealthy;
    std::string node;
    std::string resource;
    Quantity need;
    Quantity capacity;
    Quantity allocatable;
    std::optional<ObjectRef> pluginPod;
    bool operator==(const GpuUnhealthy&) const = default;
};

struct GpuOtherName {
    static constexpr Cause cause = Cause::GpuName;
    GpuRequest request;
    Strings names;
    std::string best;
    bool operator==(const GpuOtherName&) const = default;
};

struct GpuByDra {
    static constexpr Cause cause = Cause::GpuName;
    GpuRequest request;
    std::string driver;
    bool operator==(const GpuByDra&) const = default;
};

/// Only a running node would show whether its GPUs are split or shared.
struct GpuNameUnknown {
    static constexpr Cause cause = Cause::Unknown;
    GpuRequest request;
    bool operator==(const GpuNameUnknown&) const = default;
};

struct NoGpuImage {
    static constexpr Cause cause = Cause::GpuDriverMissing;
    GpuRequest request;
    Owner nodeClass;
    std::string imageFamily;
    bool operator==(const NoGpuImage&) const = default;
};

struct DriverNotConfigured {
    static constexpr Cause cause = Cause::GpuDriverMissing;
    GpuRequest request;
    std::string file;
    std::string reason;
    std::string setting;
    bool operator==(const DriverNotConfigured&) const = default;
};

/// The plugin runs, or the platform provides it, and still nothing is advertised.
struct DriverSuspected {
    static constexpr Cause cause = Cause::GpuDriverMissing;
    GpuRequest request;
    std::optional<ObjectRef> pluginPod;
    Provider provider = Provider::None;
    bool operator==(const DriverSuspected&) const = default;
};

struct PluginMissing {
    static constexpr Cause cause = Cause::GpuPluginMissing;
    GpuRequest request;
    bool hasHardware = false;
    bool operator==(const PluginMissing&) const = default;
};

struct PluginUnseen {
    static constexpr Cause cause = Cause::Unknown;
    GpuRequest request;
    std::string unseen;
    bool operator==(const PluginUnseen&) const = default;
};

/// The node's taints are against it, or its own selector is.
struct PluginKeptOff {
    static constexpr Cause cause = Cause::GpuPluginBlocked;
    GpuRequest request;
    Taints taints;
    Requirements selects;
    std::optional<ObjectRef> labeller; ///< The DaemonSet that would set those labels, where `taints` keep it off.
    bool operator==(const PluginKeptOff&) const = default;
};

struct PluginNotRunning {
    static constexpr Cause cause = Cause::GpuPluginBlocked;
    GpuRequest request;
    std::optional<ObjectRef> pluginPod;
    std::string waitingReason; ///< Empty where it has merely not started.
    bool operator==(const PluginNotRunning&) const = default;
};

/// The driver's or the plugin's pod fails, or the controller that should make it.
struct GpuPartFails {
    Cause cause = Cause::GpuDriverMissing;
    GpuRequest request;
    ObjectRef part; ///< A pod that fails, a DaemonSet that cannot create one, or a Deployment that has none.
    std::string message;
    const KnownError* known = nullptr;
    bool operator==(const GpuPartFails&) const = default;
};

struct PluginStarting {
    static constexpr Cause cause = Cause::ScalingUp;
    GpuRequest request;
    Seconds nodeAge{0};
    bool operator==(const PluginStarting&) const = default;
};

} // namespace headroom::evidence
