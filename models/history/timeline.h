#pragma once

#include "core/timestamp.h"

#include <optional>
#include <vector>

namespace headroom {

/// A stretch of time in which a count was observed. It is one value, unless downsampling has merged several.
struct Span {
    Time start;
    Time end;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::int64_t last = 0;

    bool operator==(const Span&) const = default;
};

/// Spans in order, which do not overlap. Time between two of them was not observed.
using Timeline = std::vector<Span>;

/// Orders spans and trims their overlaps, which two copies of Headroom that watch one cluster produce.
Timeline untangled(std::vector<Span> spans);
/// Merges the spans within each `step`, keeping their extremes. Only a gap of at most `bridged` is closed.
Timeline coarsened(const Timeline& timeline, Seconds step, Seconds bridged = Seconds(0));
/// Null for a time that was not observed.
const Span* spanAt(const Timeline& timeline, Time time);

/// A count at even steps of time. Each is absent where nothing was observed.
using Trend = std::vector<std::optional<std::int64_t>>;
/// The highest count in each of so many equal parts of the time from `from` to `to`.
Trend peaksOf(const Timeline& timeline, Time from, Time to, int parts);

} // namespace headroom
