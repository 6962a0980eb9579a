#include "ui/widgets/wrapping_label.h"

#include <QTextLayout>
#include <QtMath>

namespace headroom {

WrappingLabel::WrappingLabel() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
}

// A long name must not widen its pane.
QSize WrappingLabel::sizeHint() const {
    return QSize(1, fontMetrics().height() * static_cast<int>(text().count(u'\n') + 1)).grownBy(contentsMargins());
}

int WrappingLabel::heightForWidth(int width) const {
    const QMargins margins = contentsMargins();
    const int room = std::max(width - margins.left() - margins.right(), 0);
    if (room < m_last.narrowest || room > m_last.widest || text() != m_last.text || font() != m_last.font) {
        m_last = wrap(room);
    }
    return m_last.height + margins.top() + margins.bottom();
}

WrappingLabel::Wrapping WrappingLabel::wrap(int width) const {
    // The breaks that the label's QTextDocument makes.
    QString lines = text().replace(QStringLiteral("\r\n"), QStringLiteral("\n"));
    for (const QChar end : {QChar(u'\n'), QChar(u'\r'), QChar(QChar::ParagraphSeparator)}) {
        lines.replace(end, QChar::LineSeparator);
    }
    QTextLayout layout(lines, font());
    int longest = 0;
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLeadingIncluded(true);
        line.setLineWidth(width);
        longest = std::max(longest, qCeil(line.naturalTextWidth()));
        height += qCeil(line.height());
    }
    layout.endLayout();
    const bool wraps = layout.lineCount() > lines.count(QChar::LineSeparator) + 1;
    // The last letter may overhang its place.
    const int narrowest = std::min(longest + fontMetrics().averageCharWidth(), width);
    return {text(), font(), narrowest, wraps ? width : QWIDGETSIZE_MAX, height};
}

} // namespace headroom
