#pragma once

#include <QString>

#include <functional>

class QDBusConnection;

namespace headroom {

// What Headroom asks of the desktop: through D-Bus where it is built with that, and otherwise through Qt alone.

/// Both are plain text.
void notifyDesktop(const QString& title, const QString& text);
/// Calls back only where the desktop says more than Qt's own palette does.
void askWhetherDesktopIsDark(const std::function<void(bool)>& answer);

#ifdef QT_DBUS_LIB
void notifyDesktop(const QDBusConnection& bus, const QString& title, const QString& text);
#endif

} // namespace headroom
