#include "ui/widgets/figures.h"

#include "ui/widgets/glyphs.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QGridLayout>
#include <QPainter>
#include <QPainterPath>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int barHeight = 8;

QColor systemColour() {
    return tint(colours().muted, 0.75F);
}

/// Beside the pod in question, the other pods step back.
QColor usedColour(bool hasRequest) {
    return hasRequest ? tint(colours().accent, 0.4F) : colours().accent;
}

class BarsFigure : public QWidget {
public:
    explicit BarsFigure(doc::Bars bars) : m_bars(std::move(bars)) {
        Strings spoken;
        std::ranges::transform(m_bars.bars, std::back_inserter(spoken),
                               [](const doc::Bar& bar) { return bar.label + " " + bar.figure; });
        setAccessibleName(qs(join(spoken, "; ")));
        setFont(fontFor(TextStyle::Small));
        setFixedHeight(static_cast<int>(m_bars.bars.size()) * pitch() +
                       (m_bars.hasLegend ? fontMetrics().height() : -6));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const int line = fontMetrics().height();
        int top = 0;
        for (const doc::Bar& bar : m_bars.bars) {
            const int figureWidth = fontMetrics().horizontalAdvance(qs(bar.figure));
            painter.setPen(colours().text);
            painter.drawText(0, top, width(), line, Qt::AlignLeft,
                             fontMetrics().elidedText(qs(bar.label), Qt::ElideRight, width() - figureWidth - 12));
            painter.setPen(bar.overflows ? colours().critical : colours().muted);
            painter.drawText(0, top, width(), line, Qt::AlignRight, qs(bar.figure));
            paintBar(painter, QRectF(0, top + line + 4, width(), barHeight), bar);
            top += pitch();
        }
        if (m_bars.hasLegend) {
            paintLegend(painter, top);
        }
    }

private:
    int pitch() const { return fontMetrics().height() + barHeight + 13; }

    void paintLegend(QPainter& painter, int top) const {
        const auto isAny = [&](double doc::Bar::* part) {
            return std::ranges::any_of(m_bars.bars, [&](const doc::Bar& bar) { return bar.*part > 0; });
        };
        const bool hasRequest = isAny(&doc::Bar::request);
        int left = 0;
        const auto entry = [&](bool isShown, const QColor& colour, std::string_view text) {
            left = isShown ? paintKey(painter, left, top, colour, text) : left;
        };
        entry(isAny(&doc::Bar::system), systemColour(), "DaemonSets");
        entry(isAny(&doc::Bar::used), usedColour(hasRequest), hasRequest ? "Other pods" : "Requested by pods");
        entry(hasRequest, colours().accent, "This pod");
        entry(std::ranges::any_of(m_bars.bars, &doc::Bar::overflows), colours().critical, "Does not fit");
    }

    doc::Bars m_bars;
};

class MatrixFigure : public QWidget {
public:
    explicit MatrixFigure(doc::Matrix matrix) : m_matrix(std::move(matrix)) {
        Strings spoken;
        for (const doc::MatrixRow& row : m_matrix.rows) {
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                if (const auto fit = row.cells[column]) {
                    spoken.push_back(fmt::format("{} {} {}", row.label, m_matrix.columns[column], fitName(*fit)));
                }
            }
        }
        setAccessibleName(qs(join(spoken, "; ")));
        setFont(fontFor(TextStyle::Small));
        setFixedHeight(static_cast<int>(m_matrix.rows.size() + 1) * pitch());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const int count = static_cast<int>(m_matrix.columns.size());
        const int cell = std::min(58, width() * 3 / 4 / count);
        const int left = width() - cell * count;
        painter.setPen(colours().muted);
        for (int column = 0; column < count; ++column) {
            painter.drawText(left + column * cell, 0, cell, pitch(), Qt::AlignCenter,
                             fontMetrics().elidedText(qs(m_matrix.columns[column]), Qt::ElideRight, cell));
        }
        int top = 0;
        for (const doc::MatrixRow& row : m_matrix.rows) {
            top += pitch();
            fillRounded(painter, QRectF(0, top, width(), pitch()), tint(colours().accent, row.isMarked ? 0.1F : 0), 5);
            painter.setPen(row.cells[0] == Fit::No ? colours().muted : colours().text);
            painter.drawText(6, top, left, pitch(), Qt::AlignVCenter,
                             fontMetrics().elidedText(qs(row.label), Qt::ElideRight, left - 6));
            for (int column = 0; column < count; ++column) {
                const QRect box(left + column * cell + (cell - 14) / 2, top + (pitch() - 14) / 2, 14, 14);
                if (const auto fit = row.cells[column]) {
                    // A group that the pod does not select is no fault, so its mark stays grey.
                    paintGlyph(painter, box, glyphOf(severityOf(*fit)),
                               row.cells[0] == Fit::No ? colours().muted : colours().of(severityOf(*fit)));
                }
            }
        }
    }

private:
    int pitch() const { return fontMetrics().height() + 9; }

    doc::Matrix m_matrix;
};

} // namespace

void paintBar(QPainter& painter, const QRectF& rect, const doc::Bar& bar) {
    // However small the excess, it gets a sliver that can be seen.
    constexpr double leastExcess = 6;
    const double total = bar.system + bar.used + bar.request;
    const double excess = bar.overflows ? std::max(rect.width() * (total - bar.whole) / total, leastExcess) : 0;
    const double scale = bar.whole > 0 ? (rect.width() - excess) / bar.whole : 0;
    QPainterPath outline;
    outline.addRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(outline, colours().track);
    const auto fill = [&](double from, double length, const QColor& colour) {
        QPainterPath part;
        part.addRect(rect.x() + from, rect.y(), length, rect.height());
        painter.fillPath(outline.intersected(part), colour);
    };
    double start = 0;
    for (const auto& [amount, colour] : {std::pair(bar.system, systemColour()),
                                         {bar.used, usedColour(bar.request > 0)},
                                         {bar.request, colours().accent}}) {
        const double length = std::min(amount * scale, rect.width() - excess - start);
        fill(start, length, colour);
        start += length;
    }
    fill(rect.width() - excess, excess, colours().critical);
    painter.restore();
}

int paintKey(QPainter& painter, int left, int top, const QColor& colour, std::string_view text) {
    const QFontMetrics metrics = painter.fontMetrics();
    fillRounded(painter, QRectF(left, top + (metrics.height() - 8) / 2.0, 8, 8), colour, 2);
    painter.setPen(colours().muted);
    painter.drawText(left + 12, top + metrics.ascent(), qs(text));
    return left + metrics.horizontalAdvance(qs(text)) + 26;
}

void paintTrend(QPainter& painter, const QRectF& rect, const Trend& trend) {
    const auto highest = static_cast<double>(std::max<std::int64_t>(std::ranges::max(trend).value_or(0), 1));
    const double step = rect.width() / static_cast<double>(trend.size());
    painter.save();
    painter.fillRect(QRectF(rect.x(), rect.bottom(), rect.width(), 1), colours().border);
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF line;
    const auto finish = [&] {
        if (!line.isEmpty()) {
            line.prepend({line.first().x() - step, line.first().y()});
            painter.setPen(Qt::NoPen);
            painter.setBrush(tint(colours().accent, 0.12F));
            painter.drawPolygon(QPolygonF(line)
                                << QPointF(line.last().x(), rect.bottom()) << QPointF(line.first().x(), rect.bottom()));
            painter.setPen(QPen(colours().accent, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(std::exchange(line, {}));
        }
    };
    double x = rect.x();
    for (const auto& count : trend) {
        x += step;
        count ? line.append({x, rect.bottom() - rect.height() * static_cast<double>(*count) / highest}) : finish();
    }
    finish();
    painter.restore();
}

QWidget* makePairing(const doc::Pairing& pairing) {
    auto* widget = new QWidget;
    auto* grid = bareLayout<QGridLayout>(widget, 6);
    grid->setContentsMargins(0, 8, 0, 0);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(2, 1);
    grid->addWidget(makeParagraph(pairing.leftTitle, TextStyle::Section), 0, 0, Qt::AlignBottom);
    grid->addWidget(makeParagraph(pairing.rightTitle, TextStyle::Section), 0, 2, Qt::AlignBottom);
    for (int row = 1; row <= std::ssize(pairing.lines); ++row) {
        const doc::Pairing::Line& line = pairing.lines[row - 1];
        for (const bool isLeft : {true, false}) {
            auto* side = new Panel(8, Panel::Ground::Inset);
            side->setSeverity(isLeft ? Severity::Progress : Severity::Critical);
            side->column().addWidget(makeParagraph(isLeft ? line.left : line.right));
            grid->addWidget(side, row, isLeft ? 0 : 2);
        }
        grid->addWidget(new Glyph(Severity::Critical), row, 1);
    }
    return widget;
}

QWidget* makeBars(const doc::Bars& bars) {
    return new BarsFigure(bars);
}

QWidget* makeMatrix(const doc::Matrix& matrix) {
    return new MatrixFigure(matrix);
}

Severity severityOf(Fit fit) {
    if (fit == Fit::Unknown) {
        return Severity::Unknown;
    }
    return fit == Fit::Yes ? Severity::Good : Severity::Critical;
}

} // namespace headroom
