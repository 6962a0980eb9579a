#pragma once

#include "analysis/alert.h"
#include "core/cluster_snapshot.h"

namespace headroom {

/// One for each warm-up that is coming or running.
std::vector<Alert> findWarmUps(const ClusterSnapshot& snapshot);
/// The start of the run that is under way, or else of the next.
Time nextStart(const WarmUp& warmUp, Time now);
/// "Mon 2 Mar 09:00 CET", in this computer's zone.
std::string zonedTimeText(Time time);

} // namespace headroom
