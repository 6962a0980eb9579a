#pragma once

#include "present/document/document.h"
#include "present/starts/starts_output.h"

namespace headroom {

using TimeText = std::function<std::string(Time)>;

Severity severityOf(StartOutcome outcome);
Severity severityOf(const Stop& stop);

/// Newest first. The workers of a Dask cluster that merely came and went are summed up.
Document timelineParts(const StartListing& listing, const TimeText& timeText);
/// Failures by cause, and then a chart for each profile.
Document statisticsParts(const StartListing& listing);
/// The same in tables, with the latest failures, for a report.
Document startReportParts(const StartListing& listing, const TimeText& timeText);

} // namespace headroom
