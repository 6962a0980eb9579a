#include "ui/shell/notifier.h"

#include "ui/widgets/safe_text.h"

#include <QDBusMessage>

namespace headroom {

Notifier::Notifier(Workspace& workspace, QObject* parent) : QObject(parent) {
    const auto look = [this, &workspace] {
        const bool isLive = workspace.view() && !workspace.target()->isDump();
        if (const auto notification = isLive ? m_notificationFilter.next(*workspace.view()) : std::nullopt;
            notification && workspace.settings().notifies) {
            sendNotification(QDBusConnection::sessionBus(), workspace.target()->label, *notification);
        }
    };
    connect(&workspace, &Workspace::opened, this, [this] { m_notificationFilter = {}; });
    connect(&workspace, &Workspace::analysisChanged, this, look);
    connect(&workspace, &Workspace::viewChanged, this, look);
}

void sendNotification(const QDBusConnection& bus, const std::string& context, const Notification& notification) {
    const QString service = qs("org.freedesktop.Notifications");
    auto message = QDBusMessage::createMethodCall(service, qs("/org/freedesktop/Notifications"), service, qs("Notify"));
    // The summary is plain text, and the body is markup.
    message << qs("Headroom") << 0U << qs("headroom") << qs(excerpt(notification.title, 120))
            << qs(context + ": " + notification.text).toHtmlEscaped() << QStringList() << QVariantMap() << -1;
    bus.send(message);
}

} // namespace headroom
