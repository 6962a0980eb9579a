#pragma once

#include "core/hub_settings.h"
#include "diagnosis/cluster_model.h"
#include "ledger/period.h"
#include "metering/prometheus.h"

namespace headroom {

/// A recorder knows more than Prometheus, and may not have written the last minutes yet.
inline constexpr std::chrono::minutes recorderMargin{10};

/// Stores the charges and the servers' use that a Prometheus knows of the gaps in `range`, the newest first. What was
/// observed stays as it is, and the last minutes are left to a recorder that runs.
Result<void> fillLedger(Prometheus& prometheus, const ClusterModel& model, const HubsSettings& hubs,
                        const std::string& database, Interval range);

} // namespace headroom
