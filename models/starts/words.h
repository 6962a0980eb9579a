#pragma once

#include "starts/statistics.h"

namespace headroom {

/// A start or a stop in words. A past fix has no command, since the figures in one would be out of date.
struct PostMortem {
    std::string summary;
    std::string fix; ///< Empty where there is none.
};

PostMortem postMortem(const Start& start, Time now);
PostMortem postMortem(const Stop& stop, const Start& start);
std::string describe(const Deadline& deadline);

/// "Timed out", "Out of memory", "Image pull".
std::string_view titleOf(StartOutcome outcome);
std::string_view titleOf(StopReason reason);
std::string_view titleOf(StartPhase phase);
/// The title of a failed start's cause.
std::string_view failureTitle(Cause cause);
/// "42 s", "4 min 10 s".
std::string exactDuration(Seconds length);

/// The pod as far as its last diagnosis kept it. The start must have one.
Pod podOf(const Start& start);

} // namespace headroom
