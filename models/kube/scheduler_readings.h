#pragma once

#include "core/dask.h"
#include "formats/json.h"
#include "kube/field.h"

namespace headroom {

// What Dask schedulers said, in the form that a snapshot's header keeps.

Json readingsJson(const SchedulerReadings& readings);
/// Throws BadField.
SchedulerReadings readingsOf(Field schedulers);

} // namespace headroom
