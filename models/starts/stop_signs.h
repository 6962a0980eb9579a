#pragma once

#include "starts/sighting.h"

namespace headroom {

/// The stops that a sighting shows: the last restart of its container, and the end of the pod. `start` is what else it
/// tells, and `status` that of the main container, if it has one.
Stops stopsIn(const Sighting& sighting, const Start& start, const ContainerStatus* status);

} // namespace headroom
