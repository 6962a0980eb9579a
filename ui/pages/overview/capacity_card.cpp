#include "ui/pages/overview/capacity_card.h"

#include "ui/widgets/figures.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace headroom {

CapacityCard::CapacityCard() {
    setFixedHeight(3 * fontMetrics().height() + 56);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void CapacityCard::present(doc::Bar bar, std::string headline) {
    m_bar = std::move(bar);
    m_headline = std::move(headline);
    setAccessibleName(qs(m_bar.label + ": " + m_headline + ", " + m_bar.figure));
    update();
}

void CapacityCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    fillRounded(painter, rect(), colours().surface, 8,
                underMouse() || hasFocus() ? colours().accent : colours().border);
    const QRect area = rect().adjusted(14, 11, -14, -11);
    const auto write = [&](const std::string& text, TextStyle style, const QColor& colour, const QRect& where,
                           Qt::Alignment alignment) {
        painter.setFont(fontFor(style));
        painter.setPen(colour);
        painter.drawText(where, static_cast<int>(alignment),
                         painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, where.width()));
    };
    const int line = fontMetrics().height();
    write(m_bar.label, TextStyle::Section, colours().muted, area, Qt::AlignTop);
    write(m_headline, TextStyle::Title, colours().text, area.adjusted(0, line + 1, 0, 0), Qt::AlignTop);
    paintBar(painter, QRectF(area.x(), area.bottom() - line - 10, area.width(), 7), m_bar);
    write(m_bar.figure, TextStyle::Small, colours().muted, area, Qt::AlignBottom);
}

} // namespace headroom
