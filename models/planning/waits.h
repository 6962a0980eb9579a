#pragma once

#include "starts/statistics.h"

namespace headroom {

/// How long the steps of a start take on one group.
struct GroupTimes {
    std::optional<Seconds> boot; ///< From a pod's creation until its new node takes it.
    std::optional<Seconds> pull; ///< From then until it is ready, which is mostly the pull of its image.
    std::optional<Seconds> warm; ///< All of a start on a node that was there.
    std::int64_t nodesSeen = 0;  ///< That `boot` was measured on. Zero where it was given.

    static GroupTimes recorded(const RecentStarts& recent, const std::string& group, const std::string& image);
};

/// One user of a class.
struct Arrival {
    std::size_t profile = 0;
    Seconds time{0};
};

/// The k-th user of a profile whom the hub lets in gets its k-th seat.
struct Seat {
    std::optional<std::size_t> newNode; ///< Any number that tells it from the others.
    GroupTimes times;
};

struct ProfileSeats {
    std::vector<Seat> seats;
    Seconds timeout{0};
};

struct Waits {
    Seconds median{0};
    Seconds longest{0};
    std::int64_t timeouts = 0; ///< Of those who have a seat.
    Seconds longestStart{0};   ///< Without the time in which the hub turned its user away.
    std::int64_t turnedAway = 0;
    std::vector<std::pair<Seconds, std::int64_t>> waiting; ///< Each change in the number who wait for their seat.
};

/// Plays the arrivals through. Absent where a seat is on a new node whose boot time is unknown. A `spawnLimit` of zero
/// is none.
std::optional<Waits> playArrivals(const std::vector<Arrival>& arrivals, const std::vector<ProfileSeats>& profiles,
                                  int spawnLimit);

} // namespace headroom
