#pragma once

#include "core/group_template.h"
#include "core/hub_settings.h"
#include "kube/live_cluster.h"
#include "settings/settings_file.h"

namespace headroom {

/// What the user adds to the cluster's own facts, by flags or in the settings.
struct ViewOptions {
    GroupTemplates groups;
    std::string groupLabel;
    Prices prices;
    std::string prometheus;
};

/// The flags, laid over the settings of this context. A dump has no `contextId`.
ViewOptions mergeOptions(ViewOptions flags, const UserSettings& settings, const std::string& contextId);

/// What a Session keeps open, or readView() reads once.
struct SessionOptions {
    /// One of these two is set.
    std::optional<LiveOptions> live;
    std::function<Result<ClusterSnapshot>()> readDump;

    std::string dataFolder;
    ViewOptions view;
    std::stop_token stop;       ///< Cuts short what is read once.
    std::string exampleHistory; ///< The file with the example's past, which a dump otherwise lacks.
    HubsSettings hubs;          ///< The example's, as a dump has none.

    /// The cluster's file of history and actions. Empty for a dump.
    std::string database() const;
};

} // namespace headroom
