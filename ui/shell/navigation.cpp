#include "ui/shell/navigation.h"

#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace headroom {
namespace {

constexpr int glyphRole = Qt::UserRole;
constexpr int countRole = Qt::UserRole + 1;
constexpr int compactWidth = glyphSize + 20;

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 20};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect area = option.rect.adjusted(0, 1, 0, -1);
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        const bool hasKeys =
            option.state.testFlag(QStyle::State_HasFocus) && option.state.testFlag(QStyle::State_KeyboardFocusChange);
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver)) {
            fillRounded(*painter, area, isCurrent ? tint(colours().accent) : tint(colours().muted, 0.1F), 7,
                        hasKeys ? colours().accent : Qt::transparent);
        }
        painter->save();
        paintGlyph(*painter, {area.x() + 10, area.center().y() - glyphSize / 2 + 1, glyphSize, glyphSize},
                   index.data(glyphRole).toString().toStdString(), isCurrent ? colours().accent : colours().muted);
        if (area.width() <= compactWidth) {
            if (!index.data(countRole).toString().isEmpty()) {
                fillRounded(*painter, QRectF(area.right() - 9, area.y() + 4, 6, 6), colours().accent, 3);
            }
            painter->restore();
            return;
        }
        painter->setFont(fontFor(isCurrent ? TextStyle::Strong : TextStyle::Body));
        painter->setPen(isCurrent ? colours().accent : colours().text);
        painter->drawText(area.adjusted(34, 0, 0, 0), Qt::AlignVCenter, index.data().toString());
        painter->setFont(fontFor(TextStyle::Section));
        painter->setPen(isCurrent ? colours().accent : colours().muted);
        painter->drawText(area.adjusted(0, 0, -10, 0), Qt::AlignVCenter | Qt::AlignRight,
                          index.data(countRole).toString());
        painter->restore();
    }
};

} // namespace

Navigation::Navigation() {
    setAccessibleName(qs("Pages"));
    setFrameShape(NoFrame);
    setCompact(false);
    setItemDelegate(new EntryDelegate(this));
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const char* glyph :
         {"overview", "groups", "gpus", "pending", "users", "workers", "profiles", "what-if", "cost", "clusters"}) {
        addItem(qs(pageTitle(static_cast<Page>(count()))));
        item(count() - 1)->setData(glyphRole, qs(glyph));
    }
}

void Navigation::setCompact(bool isCompact) {
    setFixedWidth(isCompact ? compactWidth : fontMetrics().horizontalAdvance(qs(pageTitle(Page::Groups))) + 60);
    for (int row = 0; row < count(); ++row) {
        item(row)->setToolTip(isCompact ? item(row)->text() : QString());
    }
}

void Navigation::setCount(Page page, std::int64_t count) {
    item(static_cast<int>(page))->setData(countRole, count > 0 ? QString::number(count) : QString());
}

} // namespace headroom
