#pragma once

#include "core/enum_names.h"
#include "core/quantity.h"
#include "core/timestamp.h"

#include <vector>

namespace headroom {

enum class StopReason { OutOfMemory, Evicted, Preempted, ScaleDown, Spot, NodeLost, Crashed, Stopped, Unknown };

inline constexpr auto stopReasons = enumNames<StopReason>("out-of-memory", "evicted", "preempted", "scale-down", "spot",
                                                          "node-lost", "crashed", "stopped", "unknown");

/// The end of one run of a server's or worker's main container.
struct Stop {
    /// What was seen. Of two signs of one stop, the later in this list tells more.
    enum class Sign {
        Unseen,
        StatusLost,
        Deleted,
        DeletedAtHttpTimeout,
        Exited,
        Crashed,
        EvictionApi,
        Tainted,
        NodeLost,
        NodeShutdown,
        Rejected,
        NodeReplaced,
        Consolidated,
        ScaledDown,
        OwnDiskLimit,
        NodePressure,
        SpotShutdown,
        SpotNotice,
        Preempted,
        OomKilled,
    };

    Sign sign = Sign::Unseen;
    Time time;
    std::optional<int> run; ///< The container's restart count at the time. Events do not tell it.
    bool endsPod = false;   ///< Otherwise the container is restarted in place.
    std::optional<int> exitCode;
    Quantity memoryLimit; ///< Zero for none.
    bool isOnSpot = false;
    std::string message;

    StopReason reason() const;
    /// Whether something took its node or its place from it.
    bool isDisruption() const { return sign >= Sign::EvictionApi && sign != Sign::OomKilled; }
    /// Whether the user did not mean it, as far as is known.
    bool isHarm() const { return sign >= Sign::Crashed; }
    bool operator==(const Stop&) const = default;
};

using Stops = std::vector<Stop>;

/// Adds it, or joins it with what is known of the same stop. They stay in the order of time.
void addStop(Stops& stops, Stop stop);

} // namespace headroom
