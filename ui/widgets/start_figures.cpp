#include "ui/widgets/start_figures.h"

#include "starts/words.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QDateTime>
#include <QGridLayout>
#include <QPainter>

#include <fmt/format.h>

namespace headroom {
namespace {

QColor colourOf(StartPhase phase) {
    const std::array all{colours().accent, colours().violet, colours().muted, colours().warning, colours().good};
    return all.at(static_cast<std::size_t>(phase));
}

QColor colourOf(doc::StartChart::Dot::Kind kind) {
    const std::array all{colours().good, colours().accent, colours().critical};
    return all.at(static_cast<std::size_t>(kind));
}

class PhaseFigure : public QWidget {
public:
    explicit PhaseFigure(doc::PhaseBar bar) : m_bar(std::move(bar)) {
        Strings spoken;
        std::ranges::transform(m_bar.segments, std::back_inserter(spoken), captionOf);
        setAccessibleName(qs(join(spoken, "; ")));
        setFont(fontFor(TextStyle::Small));
        setFixedHeight(thickness + 10 + fontMetrics().height());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const double scale = (width() - 2.0) / static_cast<double>(std::max<std::int64_t>(m_bar.scale, 1));
        const auto x = [&](std::int64_t seconds) { return static_cast<double>(seconds) * scale; };
        fillRounded(painter, QRectF(0, 3, std::max(x(m_bar.length), 3.0), thickness), colours().track, 3);
        int left = 0;
        std::int64_t told = 0;
        for (const auto& segment : m_bar.segments) {
            fillRounded(painter, QRectF(x(segment.from), 3, std::max(x(segment.to - segment.from) - 1, 2.0), thickness),
                        colourOf(segment.phase), 2);
            left = paintKey(painter, left, thickness + 9, colourOf(segment.phase), captionOf(segment));
            told += segment.to - segment.from;
        }
        if (told < m_bar.length) {
            left = paintKey(painter, left, thickness + 9, colours().track,
                            "Not known " + exactDuration(Seconds(m_bar.length - told)));
        }
        if (m_bar.limit) {
            const double place = x(*m_bar.limit);
            painter.fillRect(QRectF(place, 0, 2, thickness + 6), colours().critical);
            const int length = fontMetrics().horizontalAdvance(qs("timeout"));
            if (place - length > left) {
                painter.setPen(colours().critical);
                painter.drawText(QPointF(place + 2 - length, thickness + 9 + fontMetrics().ascent()), qs("timeout"));
            }
        }
    }

private:
    static constexpr int thickness = 10;
    doc::PhaseBar m_bar;
};

class StartPlot : public QWidget {
public:
    explicit StartPlot(doc::StartChart chart) : m_chart(std::move(chart)) {
        Strings spoken{m_chart.title};
        std::ranges::transform(doc::Facts{m_chart.figures}.given(), std::back_inserter(spoken),
                               [](const auto& each) { return each.first + " " + each.second; });
        setAccessibleName(qs(join(spoken, "; ")));
        setFont(fontFor(TextStyle::Small));
        setFixedHeight(plotHeight + 2 * fontMetrics().height() + 18);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        int left = 0;
        for (std::size_t kind = 0; kind < m_chart.figures.size(); ++kind) {
            if (const auto& [name, figure] = m_chart.figures[kind]; !figure.empty()) {
                left = paintKey(painter, left, 0, colourOf(static_cast<doc::StartChart::Dot::Kind>(kind)),
                                name + ": " + figure);
            }
        }
        const int line = fontMetrics().height();
        const int margin = fontMetrics().horizontalAdvance(qs("00 min")) + 8;
        const QRectF plot(margin, line + 12, width() - margin - 4, plotHeight);
        const Seconds top = topOf();
        for (const int half : {0, 1, 2}) {
            const double y = plot.bottom() - plot.height() * half / 2;
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), colours().border);
            painter.setPen(colours().muted);
            painter.drawText(QRectF(0, y - line / 2.0, margin - 6, line), Qt::AlignRight | Qt::AlignVCenter,
                             qs(half == 0 ? "0" : formatDuration(top * half / 2)));
        }
        const auto x = [&](Time time) {
            return plot.left() + plot.width() * static_cast<double>((time - m_chart.from).count()) /
                                     static_cast<double>((m_chart.to - m_chart.from).count());
        };
        paintTimes(painter, plot, x);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const bool isDense = m_chart.dots.size() > 1000;
        for (const auto kind :
             {doc::StartChart::Dot::Kind::Warm, doc::StartChart::Dot::Kind::Cold, doc::StartChart::Dot::Kind::Failed}) {
            const bool isFailure = kind == doc::StartChart::Dot::Kind::Failed;
            painter.setBrush(tint(colourOf(kind), isFailure ? 1 : 0.65F));
            for (const auto& dot : m_chart.dots) {
                const QPointF centre(x(dot.time),
                                     plot.bottom() - plot.height() *
                                                         static_cast<double>(std::min(dot.length, top).count()) /
                                                         static_cast<double>(top.count()));
                if (dot.kind == kind && isFailure) {
                    // A shape of its own, so that colour is not the only sign.
                    painter.drawConvexPolygon(
                        QPolygonF({centre + QPointF(0, -4), centre + QPointF(4, 3), centre + QPointF(-4, 3)}));
                } else if (dot.kind == kind && isDense) {
                    painter.fillRect(QRectF(centre - QPointF(1, 1), QSizeF(2, 2)), painter.brush());
                } else if (dot.kind == kind) {
                    painter.drawEllipse(centre, 2.6, 2.6);
                }
            }
        }
    }

private:
    static constexpr int plotHeight = 64;

    /// A length whose half is as round as it is.
    Seconds topOf() const {
        const Seconds longest = m_chart.dots.empty()
                                    ? Seconds(0)
                                    : std::ranges::max(m_chart.dots, {}, &doc::StartChart::Dot::length).length;
        constexpr std::array tops{20, 60, 120, 240, 360, 600, 1200, 1800, 3600};
        return Seconds(*std::ranges::lower_bound(tops.begin(), tops.end() - 1, longest.count()));
    }

    void paintTimes(QPainter& painter, const QRectF& plot, const std::function<double(Time)>& x) const {
        const Seconds range = m_chart.to - m_chart.from;
        constexpr std::array steps{300, 900, 3600, 4 * 3600, 86400, 5 * 86400};
        const Seconds step(*std::ranges::lower_bound(steps.begin(), steps.end() - 1, range.count() / 8));
        const Seconds zone(QDateTime::currentDateTime().offsetFromUtc());
        for (Time time = m_chart.from + step - (m_chart.from.time_since_epoch() + zone) % step; time < m_chart.to;
             time += step) {
            const QString label = QDateTime::fromSecsSinceEpoch((time.time_since_epoch() + zone).count())
                                      .toUTC()
                                      .toString(qs(step < std::chrono::days(1) ? "HH:mm" : "ddd d"));
            painter.fillRect(QRectF(x(time), plot.bottom(), 1, 4), colours().border);
            if (x(time) + fontMetrics().horizontalAdvance(label) + 3 < width()) {
                painter.drawText(QPointF(x(time) + 3, plot.bottom() + 3 + fontMetrics().ascent()), label);
            }
        }
    }

    doc::StartChart m_chart;
};

} // namespace

QWidget* makeMoment(const doc::Moment& moment) {
    auto* widget = new QWidget;
    auto* grid = bareLayout<QGridLayout>(widget, 2);
    grid->setContentsMargins(0, 0, 0, 5);
    grid->setHorizontalSpacing(8);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new Glyph(moment.severity), 0, 0, Qt::AlignTop);
    grid->addWidget(makeParagraph(moment.title, moment.severity < Severity::Good ? TextStyle::Strong : TextStyle::Body),
                    0, 1);
    grid->addWidget(makeLabel(moment.time, TextStyle::Muted), 0, 2, Qt::AlignTop);
    const auto add = [&](QWidget* part) { grid->addWidget(part, grid->rowCount(), 1, 1, 2); };
    if (!moment.subtitle.empty()) {
        add(makeParagraph(moment.subtitle, TextStyle::Small));
    }
    if (moment.bar) {
        add(new PhaseFigure(*moment.bar));
    }
    if (!moment.text.empty()) {
        add(makeParagraph(moment.text, moment.severity == Severity::Neutral ? TextStyle::Small : TextStyle::Body));
    }
    if (!moment.fix.empty()) {
        auto* panel = new Panel(7, Panel::Ground::Inset);
        panel->column().addWidget(makeParagraph("Fix: " + moment.fix));
        grid->setRowMinimumHeight(grid->rowCount(), 1);
        add(panel);
    }
    return widget;
}

QWidget* makeStartChart(const doc::StartChart& chart) {
    auto* widget = new QWidget;
    auto* grid = bareLayout<QGridLayout>(widget, 3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(makeParagraph(chart.title, TextStyle::Strong), 0, 0);
    grid->addWidget(makeLabel(chart.subtitle, TextStyle::Muted), 0, 1);
    grid->addWidget(new StartPlot(chart), 1, 0, 1, 2);
    return widget;
}

} // namespace headroom
