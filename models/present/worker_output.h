#pragma once

#include "analysis/cluster_view.h"
#include "formats/json.h"
#include "history/sample_store.h"
#include "ledger/period.h"

namespace headroom {

// Scripts depend on the JSON keys: add to them, and never rename or remove one.
Json workersJson(const ClusterView& view, const std::string& ns);
std::string workersText(const ClusterView& view, const std::string& ns);
Json historyJson(const std::string& context, const Timelines& timelines, const DaskEvents& events);
std::string historyText(const Timelines& timelines, const DaskEvents& events);
Seconds observedIn(const Timeline& timeline, const Interval& range = {Time::min(), Time::max()});

/// A Gateway cluster's name is 32 hex digits, which tell nobody anything.
std::string titleOf(const DaskLayout& layout);
/// "2–10". A Gateway cluster's bounds cannot be read.
std::string boundsText(const DaskSummary& cluster);
/// "1.2 / 14 GiB".
std::string memoryText(const WorkerLoad& load);

} // namespace headroom
