#pragma once

#include "planning/rehearsal.h"

namespace headroom {

/// Something that holds a class back, in words.
struct Ceiling {
    std::string code; ///< That of a Cause, `server-limit`, `spawn-limit` or `start-timeout`.
    std::string title;
    std::string summary;
    std::string fix;
    std::string snippet;
};

/// What keeps somebody from a seat.
Ceiling ceilingOf(const ClassLimit& limit, const Rehearsal& rehearsal, const ClassPlan& plan);
/// What troubles those who have one.
std::vector<Ceiling> delaysOf(const Rehearsal& rehearsal, const ClassPlan& plan);
/// "All 80 get a seat: 16 at once, and 64 on new nodes. That takes 8 new nodes in group user."
std::string seatsText(const Rehearsal& rehearsal);
/// `where` says how the reader gives a boot time.
std::string waitsText(const Rehearsal& rehearsal, std::string_view where);
/// What it takes for granted, and what cannot be seen, as sentences.
Strings assumptionsOf(const Rehearsal& rehearsal, const ClassPlan& plan);

} // namespace headroom
