#pragma once

#include "analysis/cluster_view.h"
#include "kube/credentials.h"
#include "ledger/period.h"
#include "session/session_options.h"

namespace headroom {

// Reading once what a Session keeps current. Each of these blocks, so none is for the window's thread.

/// What to ask a live cluster for besides its objects, at the price of more requests. A dump has what it was saved
/// with.
struct Extras {
    bool schedulers = false;
    bool use = false;
    bool hubs = false; ///< Only for a view.
};

using OnNotice = std::function<void(const std::string&)>;

Result<std::shared_ptr<const ClusterSnapshot>> readSnapshot(const SessionOptions& options, Extras extras = {});
/// The first half of readView(), for what needs neither Dask summaries nor costs.
Result<std::shared_ptr<const Analysis>> readAnalysis(const SessionOptions& options, const OnNotice& onNotice,
                                                     Extras extras = {});
/// Without `hubs`, it asks a live cluster for their settings.
std::shared_ptr<const RecentStarts> readStarts(const SessionOptions& options, const Analysis& analysis,
                                               HubsSettings hubs = {});
Result<std::shared_ptr<const ClusterView>> readView(const SessionOptions& options, const OnNotice& onNotice,
                                                    Extras extras);

/// Fills the gaps of `range` in a live cluster's charges and use from its Prometheus, if one is set.
Result<void> fillFromPrometheus(const SessionOptions& options, const ClusterView& view, Interval range);

/// Runs blocking work on another thread, while this one keeps the context's login going.
void withCredentials(const SessionOptions& options, const std::function<void(const Credentials&)>& work);

} // namespace headroom
