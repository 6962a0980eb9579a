#pragma once

#include <QStringList>

#include <string_view>

class QComboBox;
class QScrollArea;
class QToolButton;
class QWidget;

namespace headroom {

/// A scroll area for `content`, with no frame or ground of its own.
QScrollArea* scrolling(QWidget* content);
/// A flat button that shows a glyph, with its name as the tooltip.
QToolButton* glyphButton(std::string_view name, std::string_view glyph);
/// Refills the list only where its entries differ, since that closes it under the user's pointer. Says whether it did.
bool setEntries(QComboBox& list, const QStringList& entries);

} // namespace headroom
