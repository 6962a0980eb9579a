#pragma once

#include "starts/tracker.h"

namespace headroom {

/// The lengths of some starts that succeeded.
struct StartTimes {
    std::int64_t count = 0;
    std::optional<Seconds> median;
    std::optional<Seconds> slowest;

    static StartTimes of(std::vector<Seconds> lengths);
};

struct ProfileStarts {
    std::string label;
    StartList starts;
    StartTimes cold;
    StartTimes warm;
    std::int64_t failed = 0;
};

struct StartStatistics {
    std::vector<ProfileStarts> profiles;               ///< The busiest first, and workers after servers.
    std::vector<std::pair<Cause, StartList>> failures; ///< The commonest first, as are the next.
    std::vector<std::pair<StopReason, StartList>> harms;
    std::int64_t starts = 0;
    std::int64_t failed = 0;
};

/// Of what began or ended from `since` on.
StartStatistics summariseStarts(const StartList& starts, Time since);
/// The names of its profiles or, where none is known, what it asked for.
std::string profileLabel(const Start& start);
/// The same, with its choices.
std::string choiceLabel(const Start& start);

/// How a server's start stands against the hub's timeout.
struct Deadline {
    Seconds left{0};        ///< Negative once it has passed.
    bool isAssumed = false; ///< The hub's values were not read, so it is the chart's default.
    bool isBlocked = false;
    StartTimes usual; ///< Of the starts that waited for a new node of its group. Set only where it does too.
    bool isUsuallyLate = false;

    bool willPass() const { return isBlocked || isUsuallyLate; }
};

/// Absent but for a server that is starting.
std::optional<Deadline> deadlineOf(const Start& start, const RecentStarts& recent, Time now);

} // namespace headroom
