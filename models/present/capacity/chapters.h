#pragma once

#include "history/action_log.h"
#include "history/sample_store.h"
#include "present/capacity/document.h"
#include "present/capacity/report.h"

namespace headroom {

/// What was stored within a report's time range.
struct Past {
    Time from;
    Time to;
    Timelines timelines;
    DaskEvents events;
    LoggedActions actions;
};

using Parts = std::vector<paper::Part>;

Parts chapterParts(ReportSection section, const ReportOrder& order, const Past& past);
Parts costParts(const ReportOrder& order);
Parts historyParts(const ReportOrder& order, const Past& past);
Parts actionParts(const ReportOrder& order, const Past& past);

/// "2026-03-02 12:00 UTC".
std::string utcText(Time time);

} // namespace headroom
