#pragma once

#include "core/resources.h"
#include "core/taint.h"

#include <algorithm>

namespace headroom {

/// Ordered, so that "and" is the minimum and "or" is the maximum.
enum class Fit { No, Unknown, Yes };

inline Fit fitIf(bool holds) {
    return holds ? Fit::Yes : Fit::No;
}

inline std::string_view fitName(Fit fit) {
    if (fit == Fit::Unknown) {
        return "unknown";
    }
    return fit == Fit::Yes ? "yes" : "no";
}

/// kube-scheduler's hard rules. Each comment says what an Obstacle's `subject` and `detail` then hold.
enum class Rule {
    Selector, ///< A label whose value is unknown, if there is one.
    Taint,
    Cordon,
    Resource, ///< The resource.
    PodSlots,
    HostPort,        ///< The port, and the pod that holds it.
    PodAffinity,     ///< The topology key, and the pods that are sought.
    PodAntiAffinity, ///< The topology key, and a pod that is shunned.
    RepelledByPod,   ///< The topology key, and the pod whose own anti-affinity forbids this one.
    Spread,          ///< The topology key, and the node's domain; none where it lacks the label.
    VolumeZone,      ///< The claim, and where its volume can be used.
    VolumeUnbound,   ///< The claim. See Fault.
    VolumeInUse,     ///< The claim, and the pod that holds it.
    VolumeLimit,     ///< The CSI driver.
    DeviceClaim,     ///< The resource claim. See Fault.
    Devices,         ///< The resource claim, and the device class. See Fault.
    Unseen,          ///< Something that cannot be judged. See Fault.
};

/// What is wrong with a claim, or cannot be judged. Each comment says what an Obstacle's `detail` then holds.
enum class Fault : std::uint8_t {
    None,
    ClaimMissing,
    ClaimDeleted,
    VolumeLost,     ///< The volume.
    VolumeMissing,  ///< The volume.
    VolumeNotBound, ///< The volume that the claim names.
    NoClass,
    ClassMissing,   ///< The storage class.
    NotProvisioned, ///< The storage class, with its provisioner.
    NoFreeVolume,   ///< The storage class.
    NoUsableVolume,
    TemplateMissing,
    DeviceClassMissing, ///< The device class.
    NoDevices,          ///< The node publishes no device of the class.
    TooFewDevices,      ///< `have` are those that the claim selects, free or not.
    DevicesTaken,       ///< `have` are those of them that are free.
    DevicesUnlike,      ///< Enough are free for each request alone, and no set meets them all.
    AllocatedElsewhere,
    DeviceUnjudged, ///< The field or the selector that is not followed.
    DevicesUnpublished,
    InlineDisk,
    FutureClaim,
    NotInDump,      ///< The resource.
    DriverCapacity, ///< The CSI driver.
    Hidden,         ///< The gap of a Source or of a NodeShape.
};

struct Obstacle {
    Rule rule = Rule::Unseen;
    bool certain = true; ///< False where the rule could not be judged.
    std::string subject;
    std::string detail;
    Quantity need;
    Quantity have;
    const Taint* taint = nullptr; ///< The node's own.
    Fault fault = Fault::None;
    bool isZonal = false; ///< For a volume that is out of reach: whether its zone is the reason.

    static Obstacle unseen(Fault fault, std::string subject, std::string detail = "") {
        return {Rule::Unseen, false, std::move(subject), std::move(detail), {}, {}, nullptr, fault};
    }
    static Obstacle unbound(Fault fault, std::string claim, std::string detail = "") {
        return {Rule::VolumeUnbound, true, std::move(claim), std::move(detail), {}, {}, nullptr, fault};
    }

    bool operator==(const Obstacle&) const = default;
};

struct Verdict {
    std::vector<Obstacle> obstacles;

    /// Adds the obstacle unless `fit` is yes.
    void require(Fit fit, Obstacle obstacle) {
        if (fit != Fit::Yes) {
            obstacle.certain = fit == Fit::No;
            obstacles.push_back(std::move(obstacle));
        }
    }

    template <class Predicate>
    Fit fitWhere(Predicate counts) const {
        Fit fit = Fit::Yes;
        for (const Obstacle& obstacle : obstacles) {
            if (counts(obstacle)) {
                fit = std::min(fit, obstacle.certain ? Fit::No : Fit::Unknown);
            }
        }
        return fit;
    }

    /// Whether a count may put the pod here: nothing rules it out, and by the figures at hand it has room.
    bool admits() const {
        return std::ranges::none_of(obstacles,
                                    [](const Obstacle& each) { return each.certain || each.need > each.have; });
    }

    Fit fit() const {
        return fitWhere([](const Obstacle&) { return true; });
    }
    Fit fitOf(Rule rule) const {
        return fitWhere([&](const Obstacle& each) { return each.rule == rule; });
    }
};

} // namespace headroom
