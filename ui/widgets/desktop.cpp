#include "ui/widgets/desktop.h"

#include <QApplication>
#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusVariant>
#else
#include <QSystemTrayIcon>
#endif

namespace headroom {

#ifdef QT_DBUS_LIB

using namespace Qt::StringLiterals;

void notifyDesktop(const QDBusConnection& bus, const QString& title, const QString& text) {
    const QString service = u"org.freedesktop.Notifications"_s;
    auto message = QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service, u"Notify"_s);
    // The summary is plain text, and the body is markup.
    message << u"Headroom"_s << 0U << u"headroom"_s << title << text.toHtmlEscaped() << QStringList() << QVariantMap()
            << -1;
    bus.send(message);
}

void notifyDesktop(const QString& title, const QString& text) {
    notifyDesktop(QDBusConnection::sessionBus(), title, text);
}

// Qt 6.4 cannot tell the desktop's colour scheme, but the desktop portal can.
void askWhetherDesktopIsDark(const std::function<void(bool)>& answer) {
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    auto question =
        QDBusMessage::createMethodCall(u"org.freedesktop.portal.Desktop"_s, u"/org/freedesktop/portal/desktop"_s,
                                       u"org.freedesktop.portal.Settings"_s, u"Read"_s);
    question << u"org.freedesktop.appearance"_s << u"color-scheme"_s;
    auto* call =
        new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(question), QApplication::instance());
    QObject::connect(call, &QDBusPendingCallWatcher::finished, call, [call, answer] {
        QVariant value = call->isError() ? QVariant() : call->reply().arguments().value(0);
        while (value.metaType() == QMetaType::fromType<QDBusVariant>()) {
            value = value.value<QDBusVariant>().variant();
        }
        // 0 stands for no preference, 1 for dark and 2 for light.
        if (value.toUInt() != 0) {
            answer(value.toUInt() == 1);
        }
        call->deleteLater();
    });
}

#else

void notifyDesktop(const QString& title, const QString& text) {
    auto* icon = qApp->findChild<QSystemTrayIcon*>();
    icon = icon ? icon : new QSystemTrayIcon(QApplication::windowIcon(), qApp);
    icon->show();
    // Where Qt itself uses D-Bus, the text would be read as markup.
    icon->showMessage(title, QString(text).replace(u'<', u'‹'));
}

void askWhetherDesktopIsDark(const std::function<void(bool)>& /*answer*/) {}

#endif

} // namespace headroom
