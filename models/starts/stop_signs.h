#pragma once

#include "starts/sighting.h"

namespace headroom {

/// The stops that a sighting shows: the last restart of its container, and the end of the pod. `start` is what else it
/// tells, and `status` that of the main container, if it has one.
Stops stopsIn(const Sighting& sighting, const Start& start, const ContainerStatus* status);
/// What took the sighted pod's place or its node at about this time. Its sign is Unseen where nothing shows that.
Stop takingIn(const Sighting& sighting, const std::string& node, Time time);

} // namespace headroom
