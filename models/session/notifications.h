#pragma once

#include "analysis/cluster_view.h"

namespace headroom {

struct Notification {
    std::string title;
    std::string text;
};

/// Picks out of one cluster's views what is worth interrupting someone for: a pod that can never fit, a group in
/// backoff, lost Dask results. What is there at the first look is not news.
class NotificationFilter {
public:
    static constexpr std::chrono::minutes leastPause{1};
    static constexpr std::chrono::minutes repeatPause{30};

    /// At most one in each pause, which then stands for all that have come up since the last.
    std::optional<Notification> next(const ClusterView& view);

private:
    std::map<std::string, Time> m_lastSeen;
    std::map<std::string, Notification> m_waiting;
    std::optional<Time> m_lastSent;
    bool m_hasLooked = false;
};

} // namespace headroom
