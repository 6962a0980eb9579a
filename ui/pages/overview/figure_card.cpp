#include "ui/pages/overview/figure_card.h"

#include "ui/widgets/figures.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace headroom {

FigureCard::FigureCard() {
    setFixedHeight(3 * fontMetrics().height() + 32);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void FigureCard::present(Content content) {
    m_content = std::move(content);
    setAccessibleName(qs(m_content.label + ": " + m_content.figure + ", " + m_content.note));
    setToolTip(plainTip(m_content.trend.empty() ? "" : "The line shows the last 24 hours."));
    update();
}

void FigureCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    fillRounded(painter, rect(), colours().surface, 8,
                underMouse() || hasFocus() ? colours().accent : colours().border);
    const QRect area = rect().adjusted(14, 10, -14, -10);
    const auto write = [&](const std::string& text, TextStyle style, const QColor& colour, Qt::Alignment alignment) {
        painter.setFont(fontFor(style));
        painter.setPen(colour);
        painter.drawText(area, static_cast<int>(alignment),
                         painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, area.width()));
    };
    write(m_content.label, TextStyle::Section, colours().muted, Qt::AlignTop);
    write(m_content.note, TextStyle::Small, colours().muted, Qt::AlignBottom);
    write(m_content.figure, TextStyle::Title, colours().text, Qt::AlignVCenter);
    const int left = area.x() + painter.fontMetrics().horizontalAdvance(qs(m_content.figure)) + 14;
    const double middle = QRectF(area).center().y();
    if (m_content.bar) {
        paintBar(painter, QRectF(left, middle - 4, area.right() - left, 8), *m_content.bar);
    } else if (!m_content.trend.empty() && left < area.right()) {
        paintTrend(painter, QRectF(left, middle - 12, area.right() - left, 22), m_content.trend);
    }
}

} // namespace headroom
