#pragma once

#include "diagnosis/pending_pods.h"
#include "starts/sighting.h"
#include "starts/start_store.h"

namespace headroom {

/// What is at hand of a cluster's starts without reading its file.
struct RecentStarts {
    StartList starts; ///< Those that are not over, those of the last day, and all that a dump shows. Oldest first.
    StartList cold;   ///< The latest that waited for a new node, from however long ago.
    Strings users;    ///< Everybody who has a start on record.
    HubsSettings hubs;
    bool isLoading = false; ///< Nothing has been looked at yet, so that the lists are empty says nothing.

    const Start* of(const Pod& pod) const;
};

/// Follows the servers and workers of one cluster from snapshot to snapshot. One thread at a time may use it.
class StartTracker {
public:
    enum class Mode { Read, Write };

    /// A dump has no `database`.
    StartTracker(const std::string& database, Mode mode) : m_store(database), m_mode(mode) {}

    std::shared_ptr<const RecentStarts> observe(const ClusterModel& model, const std::vector<PendingPods>& pending,
                                                const HubsSettings& hubs);
    /// Trouble with the store, once for each kind of it. What could not be written is kept for the next try.
    std::string takeTrouble() { return std::exchange(m_trouble, ""); }

private:
    struct Entry {
        std::shared_ptr<const Start> start;
        std::shared_ptr<const Node> node;
        // What it was last read from, which spares reading a quiet pod again.
        std::shared_ptr<const Pod> pod;
        const HubSettings* hub = nullptr;
        std::pair<std::size_t, Time> events;
        /// Only once the pod is deleted: its node, if that is still there, and how many events the node has.
        std::optional<std::pair<const Node*, std::size_t>> nodeSigns;

        std::uint64_t look = 0; ///< The last in which a pod or an event showed it.
        bool isWritten = true;
    };
    struct Look;

    void load(Time now);
    void seePod(const Look& look, const std::shared_ptr<const Pod>& pod, std::optional<Time> goneBy);
    void seeEvents(const Look& look);
    void closeVanished(const Look& look);
    void update(Entry& entry, const Start& news);
    void flush(Time now);
    void note(const Result<void>& result, std::string_view what);
    std::shared_ptr<const RecentStarts> publish(const HubsSettings& hubs);

    StartStore m_store;
    Mode m_mode;
    std::unordered_map<std::string, Entry> m_entries;
    StartList m_cold;
    std::map<std::string, Time> m_users; ///< Each with the last time at which they are known to have been on record.
    std::shared_ptr<const RecentStarts> m_latest =
        std::make_shared<const RecentStarts>(RecentStarts{.isLoading = true});
    std::uint64_t m_looks = 0;
    bool m_hasChanged = false;
    Time m_compacted;
    std::chrono::steady_clock::time_point m_nextTry;
    std::string m_trouble;
    std::string m_lastTrouble;
};

} // namespace headroom
