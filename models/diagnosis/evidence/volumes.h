#pragma once

#include "diagnosis/cause.h"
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
    bool operator==(const ClaimUnusable&) const = default;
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
