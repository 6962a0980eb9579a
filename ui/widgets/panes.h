#pragma once

#include "ui/widgets/panel.h"

class QSplitter;
class QTabWidget;

namespace headroom {

/// A panel that holds only this widget.
Panel* framed(QWidget* widget);
/// A tab for `first`, and one for its history.
QTabWidget* tabbed(std::string_view title, QWidget* first, QWidget* history);
void showHistoryTab(QTabWidget& tabs, bool isShown);
QSplitter* makeSplitter(Qt::Orientation orientation);

} // namespace headroom
