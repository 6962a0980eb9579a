#pragma once

#include <QStringList>

namespace headroom {

/// Each statement on one line, without comments. A string that holds a space is prose or a command, and is emptied.
QStringList pythonStatements(const QString& code);

} // namespace headroom
