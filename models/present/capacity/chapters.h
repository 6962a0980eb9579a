#pragma once

#include "advice/savings.h"
#include "history/action_log.h"
#include "history/sample_store.h"
#include "present/capacity/report.h"
#include "present/document/document.h"
#include "present/starts/start_parts.h"

namespace headroom {

/// What was stored within a report's time range.
struct Past {
    Time from;
    Time to;
    Timelines timelines;
    DaskEvents events;
    LoggedActions actions;
    StartListing starts;
    StartTally tally; ///< With the starts that are no longer on record one by one.
    CostReview costs;
};

Document chapterParts(ReportSection section, const ReportOrder& order, const Past& past);
Document summaryParts(const ReportOrder& order, const Past& past);
Json summaryJson(const ReportOrder& order, const Past& past);
Document costParts(const ReportOrder& order, const Past& past);
Document historyParts(const ReportOrder& order, const Past& past);
Document actionParts(const ReportOrder& order, const Past& past);

/// "2026-03-02 12:00 UTC".
std::string utcText(Time time);

} // namespace headroom
