#pragma once

#include "core/hub_settings.h"
#include "diagnosis/cluster_model.h"
#include "ledger/period.h"
#include "metering/prometheus.h"

namespace headroom {

/// Stores the charges and the servers' use that a Prometheus knows of the gaps in `range`, the newest first. What was
/// observed stays as it is.
Result<void> fillLedger(Prometheus& prometheus, const ClusterModel& model, const HubsSettings& hubs,
                        const std::string& database, Interval range);

} // namespace headroom
