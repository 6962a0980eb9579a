#pragma once

#include "session/notifications.h"
#include "session/session.h"
#include "session/trends.h"

#include <QDeadlineTimer>

namespace headroom {

/// Something that the window can open: a context of a kubeconfig, or a dump.
struct Target {
    std::string id; ///< Its key in the settings.
    std::string label;
    std::optional<Context> context;
    KubeconfigFiles files;
    Strings dumps;

    bool isDump() const { return !context; }
    bool isExample() const;
};

/// A target that is open or watched, with the latest that is known of it.
class Link {
public:
    struct Listener {
        std::function<void(Link&, bool isNewAnalysis)> onView;
        std::function<void(Link&)> onStatus;
        std::function<void(Link&)> onTrends;
        std::function<void(Link&, const std::string&)> onNotice;
    };

    /// With no `options`, it only shows the `fault`.
    Link(Target target, const std::optional<SessionOptions>& options, std::optional<Error> fault, Listener listener);

    const Target& target() const { return m_target; }
    /// Absent for a dump. Every login with these shares one credential.
    const std::optional<LiveOptions>& liveOptions() const { return m_live; }
    const ConnectionStatus& status() const { return m_status; }
    /// Null until the first has been made.
    const std::shared_ptr<const ClusterView>& view() const { return m_view; }
    /// Null for a context that cannot be used.
    Session* session() const { return m_session.get(); }
    /// As they were last read. It reads them again where they are old, and then tells the listener.
    const Trends& trends();
    /// What its latest view has that is worth interrupting someone for.
    std::optional<Notification> takeNews();

private:
    Target m_target;
    Listener m_listener;
    std::optional<LiveOptions> m_live;
    ConnectionStatus m_status;
    std::shared_ptr<const ClusterView> m_view;
    NotificationFilter m_news;
    Trends m_trends;
    QDeadlineTimer m_trendsExpire;
    std::unique_ptr<Session> m_session;
};

} // namespace headroom
