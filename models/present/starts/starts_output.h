#pragma once

#include "formats/json.h"
#include "starts/statistics.h"
#include "starts/words.h"

namespace headroom {

/// Some starts, as of one time. Those that began before `since` are there for their stops.
struct StartListing {
    StartList starts;
    std::shared_ptr<const RecentStarts> recent;
    Time since;
    Time now;

    /// Oldest first, as are the next.
    std::vector<const Start*> begun() const;
    std::vector<std::pair<const Stop*, const Start*>> stops() const;
    /// With the time that it has left, if it is under way.
    PostMortem wordsOn(const Start& start) const;
};

/// The keys `starts` and `stops`.
Json startsJson(const StartListing& listing);
std::string startsText(const StartListing& listing);

} // namespace headroom
