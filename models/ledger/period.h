#pragma once

#include "core/result.h"
#include "core/timestamp.h"

namespace headroom {

/// From `start` up to, and not including, `end`.
struct Interval {
    Time start;
    Time end;

    Seconds length() const { return std::max(end - start, Seconds(0)); }
    Interval within(const Interval& other) const { return {std::max(start, other.start), std::min(end, other.end)}; }
    bool holds(Time time) const { return time >= start && time < end; }
    auto operator<=>(const Interval&) const = default;
};

/// The time that a question is about.
struct Period : Interval {
    bool isMonth = false;

    static Period last(Seconds length, Time now) { return {{now - length, now}}; }
    /// The month of this computer's zone that holds `time`, as far as it has gone.
    static Period monthOf(Time time, Time now);
    /// Reads a month as a person types it: "2026-11", "Nov 2026", "this" or "last".
    static Result<Period> parseMonth(std::string_view text, Time now);

    /// As long, and just before. For a month that is not over, as much of the month before.
    Period previous() const;
    /// "November 2026", "the last 30 days".
    std::string title() const;
    bool operator==(const Period&) const = default;
};

inline double hoursIn(Seconds length) {
    return std::chrono::duration<double, std::ratio<3600>>(length).count();
}

} // namespace headroom
