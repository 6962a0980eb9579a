#include "ui/widgets/controls.h"

#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QScrollArea>
#include <QToolButton>

namespace headroom {

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    slimScrollBars(*area);
    return area;
}

QToolButton* glyphButton(std::string_view name, std::string_view glyph) {
    auto* button = new QToolButton;
    button->setIcon(glyphIcon(glyph));
    button->setAutoRaise(true);
    button->setObjectName(qs(name));
    button->setAccessibleName(qs(name));
    button->setToolTip(plainTip(name));
    return button;
}

bool setEntries(QComboBox& list, const QStringList& entries) {
    if (list.property("entries").toStringList() == entries) {
        return false;
    }
    list.setProperty("entries", entries);
    list.clear();
    list.addItems(entries);
    return true;
}

} // namespace headroom
