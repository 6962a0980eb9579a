#pragma once

#include "session/notifications.h"
#include "ui/workspace/workspace.h"

#include <QDBusConnection>

namespace headroom {

/// Sends a live cluster's alerts to the desktop, where the settings ask for that.
class Notifier : public QObject {
public:
    Notifier(Workspace& workspace, QObject* parent);

private:
    NotificationFilter m_notificationFilter;
};

void sendNotification(const QDBusConnection& bus, const std::string& context, const Notification& notification);

} // namespace headroom
