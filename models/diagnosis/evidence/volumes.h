#pragma once

#include "diagnosis/cause.h"
#include "diagnosis/known_errors.h"
#include "diagnosis/references.h"
#include "placement/verdict.h"

namespace headroom::evidence {

struct ClaimUnusable {
    static constexpr Cause cause = Cause::VolumeUnbound;
    std::string claim;
    Fault fault = Fault::None;
    std::string detail; ///< See Fault.
    std::optional<std::string> lastWarning;
    bool exists = false;
    bool isDeleting = false;
    const KnownError* known = nullptr;
    bool operator==(const ClaimUnusable&) const = default;
};

/// Nothing makes the volumes of the claim's class.
struct ProvisionerAbsent {
    static constexpr Cause cause = Cause::VolumeUnbound;
    std::string claim;
    std::string storageClass;
    std::string provisioner;
    bool isUnregistered = false;         ///< Otherwise it has only never answered.
    Strings drivers;                     ///< The CSI drivers that the cluster has.
    std::optional<ObjectRef> controller; ///< Its Deployment, where that has no available pod.
    bool operator==(const ProvisionerAbsent&) const = default;
};

struct ClaimInUse {
    static constexpr Cause cause = Cause::VolumeLimit;
    std::string claim;
    std::string otherPod;
    bool operator==(const ClaimInUse&) const = default;
};

struct VolumeOutOfReach {
    static constexpr Cause cause = Cause::VolumeZone;
    NodeRef node;
    std::string claim;
    std::string reach;  ///< The volume's node affinity.
    Strings groupZones; ///< Empty where zones are not the reason.
    bool areZonesLive = false;
    bool someNodeReaches = false;
    std::optional<GroupRef> reachedBy;
    bool operator==(const VolumeOutOfReach&) const = default;
};

struct AttachLimit {
    static constexpr Cause cause = Cause::VolumeLimit;
    NodeRef node;
    std::string driver;
    std::int64_t needed = 0;
    std::int64_t limit = 0;
    bool operator==(const AttachLimit&) const = default;
};

} // namespace headroom::evidence
