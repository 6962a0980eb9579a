#pragma once

#include "analysis/analysis.h"
#include "history/sample_store.h"
#include "metering/prometheus.h"

namespace headroom {

/// Stores the counts that a Prometheus knows of the times that were not observed. What was observed stays as it is.
Result<void> fillHistory(Prometheus& prometheus, const Analysis& analysis, const SampleStore& store, Time from,
                         Time to);

/// The values, each held until the next where that follows within `step`, cut to the gaps of `known`.
Timeline spansForGaps(const TimedValues& values, Seconds step, const Timeline& known);

} // namespace headroom
