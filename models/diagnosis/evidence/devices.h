#pragma once

#include "diagnosis/cause.h"
#include "diagnosis/references.h"
#include "placement/verdict.h"

namespace headroom::evidence {

/// A resource claim, its template or its DeviceClass does not exist.
struct DeviceClaimUnusable {
    static constexpr Cause cause = Cause::DeviceClaim;
    std::string claim;
    Fault fault = Fault::ClaimMissing;
    std::string deviceClass;
    Strings classes; ///< Those that exist.
    bool operator==(const DeviceClaimUnusable&) const = default;
};

struct DevicesLacking {
    static constexpr Cause cause = Cause::DeviceClaim;
    NodeRef node;
    std::string claim;
    Fault fault = Fault::NoDevices;
    std::string deviceClass;
    std::int64_t need = 0;
    std::int64_t have = 0;              ///< See Fault.
    std::optional<ObjectRef> driverPod; ///< One on the node that fails.
    Strings selectors;                  ///< The claim's own.
    Strings holders;                    ///< The paths of the claims that have devices of the node.
    bool operator==(const DevicesLacking&) const = default;
};

} // namespace headroom::evidence
