#pragma once

#include "analysis/analysis.h"
#include "history/group_store.h"
#include "settings/settings_file.h"

namespace headroom {

/// Analyses one cluster's snapshots, and keeps what is remembered of its groups. One thread at a time may use it.
class Analyzer {
public:
    /// With no `databasePath`, as for a dump, nothing is read or written. `flagged` are the groups of --groups.
    Analyzer(const std::string& databasePath, GroupTemplates flagged, std::string customLabel, Prices prices = {});

    std::shared_ptr<const Analysis> analyse(std::shared_ptr<const ClusterSnapshot> snapshot);
    void declare(const GroupTemplates& groups);
    void forget(const std::string& name);
    void setCustomLabel(std::string key) { m_hints.customLabel = std::move(key); }
    void setPrices(Prices prices) { m_hints.prices = std::move(prices); }

    /// Trouble with the stored groups since the last call. The analysis goes on without them.
    Strings takeNotices() { return std::exchange(m_notices, {}); }

private:
    void load();
    void remember(const Analysis& analysis);
    void save(const GroupTemplates& templates);

    std::optional<GroupStore> m_store;
    GroupHints m_hints;

    GroupTemplates m_unsaved; ///< The disk refused them. A later analysis tries again.
    std::chrono::steady_clock::time_point m_nextTry;
    Strings m_notices;
    bool m_isLoaded = false;
};

} // namespace headroom
