#include "ui/widgets/step_chart.h"

#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QDateTime>
#include <QDateTimeAxis>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QValueAxis>

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace headroom {
namespace {

constexpr int leastDrag = 8;
constexpr double signWidth = 15;
constexpr Seconds closestZoom{20};

QDateTime localTime(Time time) {
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count());
}

double millisecondsOf(Time time) {
    return static_cast<double>(time.time_since_epoch().count()) * 1000;
}

/// The least of 1, 2, 5, 10, 20… that covers the count in this many steps.
double tickStep(std::int64_t highest, int steps) {
    for (std::int64_t power = 1;; power *= 10) {
        for (const std::int64_t step : {power, 2 * power, 5 * power}) {
            if (step >= (highest + steps - 1) / steps) {
                return static_cast<double>(step);
            }
        }
    }
}

/// Steps of equal length, each at the highest count within it.
Timeline steppedPeaks(const Timeline& timeline, Time from, Time to) {
    constexpr int steps = 24;
    const Seconds step = std::max((to - from) / steps + Seconds(1), Seconds(2));
    // Tied to the clock, so that the steps keep their heights as they move left.
    const Time first = from - from.time_since_epoch() % step;
    Timeline stepped;
    Time start = first;
    for (const auto& peak : peaksOf(timeline, first, first + (steps + 1) * step, steps + 1)) {
        if (peak) {
            stepped.push_back({std::max(start, timeline.front().start), std::min(start + step, timeline.back().end),
                               *peak, *peak, *peak});
        }
        start += step;
    }
    return stepped;
}

} // namespace

std::vector<QList<QPointF>> stepLines(const Timeline& timeline, Time from, Time to) {
    std::vector<QList<QPointF>> lines;
    std::optional<Time> reached;
    for (const Span& span : timeline) {
        if (span.end < from || span.start > to) {
            continue;
        }
        if (reached != span.start) {
            lines.emplace_back();
        }
        const auto corner = [&](Time time, std::int64_t count) {
            lines.back().emplaceBack(millisecondsOf(std::clamp(time, from, to)), static_cast<double>(count));
        };
        if (span.low != span.high) {
            corner(span.start, span.low);
            corner(span.start, span.high);
        }
        corner(span.start, span.last);
        corner(span.end, span.last);
        reached = span.end;
    }
    return lines;
}

StepChart::StepChart() : m_timeAxis(new QDateTimeAxis), m_countAxis(new QValueAxis) {
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setMinimumHeight(70);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({4, 0, 8, 0});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(m_timeAxis, Qt::AlignBottom);
    chart()->addAxis(m_countAxis, Qt::AlignLeft);
}

void StepChart::present(Picture picture, Time from, Time to) {
    m_picture = std::move(picture);
    m_from = from;
    m_to = to;
    redraw();
}

void StepChart::redraw() {
    chart()->removeAllSeries();
    std::int64_t highest = 1;
    // Finer detail than a pixel cannot be seen, and is slow to draw.
    const Seconds pixel = (m_to - m_from) / std::max(width(), 1);
    // The first curve is drawn last, on top.
    for (const doc::Curve& curve : std::views::reverse(m_picture.curves)) {
        const Timeline drawn =
            m_picture.showsPeaks ? steppedPeaks(curve.timeline, m_from, m_to) : coarsened(curve.timeline, pixel, pixel);
        for (const QList<QPointF>& corners : stepLines(drawn, m_from, m_to)) {
            auto* line = new QLineSeries;
            line->replace(corners);
            chart()->addSeries(line);
            line->attachAxis(m_timeAxis);
            line->attachAxis(m_countAxis);
            line->setPen(penFor(curve.role));
        }
        std::ranges::for_each(curve.timeline, [&](const Span& span) { highest = std::max(highest, span.high); });
    }
    styleAxes(highest);
}

void StepChart::styleAxes(std::int64_t highest) {
    placePlot();
    const double step = tickStep(highest, std::clamp(static_cast<int>(chart()->plotArea().height()) / 22, 1, 4));
    const Seconds range = m_to - m_from;
    const std::string_view clock = range < std::chrono::minutes(10) ? "HH:mm:ss" : "HH:mm";
    m_timeAxis->setRange(localTime(m_from), localTime(m_to));
    m_timeAxis->setFormat(qs(range > std::chrono::days(2) ? "d MMM" : clock));
    m_timeAxis->setTickCount(6);
    m_timeAxis->setLabelsVisible(m_picture.hasTimeLabels);
    m_timeAxis->setGridLineVisible(false);
    // The axis is laid out after each call, and a small step over a large range would make thousands of labels.
    m_countAxis->setTickInterval(std::max(step, m_countAxis->tickInterval()));
    // The slack keeps a line at either end from being cut in half.
    m_countAxis->setRange(-step / 10, std::ceil(static_cast<double>(highest) / step) * step + step / 10);
    m_countAxis->setTickType(QValueAxis::TicksDynamic);
    m_countAxis->setTickAnchor(0);
    m_countAxis->setTickInterval(step);
    m_countAxis->setLabelFormat(qs("%d"));
    for (QAbstractAxis* axis : std::initializer_list<QAbstractAxis*>{m_timeAxis, m_countAxis}) {
        axis->setLabelsFont(fontFor(TextStyle::Small));
        axis->setLabelsColor(colours().muted);
        axis->setGridLineColor(colours().border);
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
    }
    viewport()->update();
}

std::string StepChart::readingAt(Time time) const {
    Strings parts;
    for (const doc::Curve& curve : m_picture.curves) {
        if (const Span* span = spanAt(curve.timeline, time)) {
            parts.push_back(span->low == span->high ? fmt::format("{} {}", curve.name, span->last)
                                                    : fmt::format("{} {} to {}", curve.name, span->low, span->high));
        }
    }
    return join(parts, ", ");
}

// Charts that lie above each other must share their edges, whatever the width of their labels.
void StepChart::placePlot() {
    const int line = QFontMetrics(fontFor(TextStyle::Small)).height();
    const int legend = m_picture.curves.size() > 1 ? line + 2 : 0;
    const int top = legend + (m_picture.events.empty() && m_picture.hasTimeLabels ? 6 : 15);
    chart()->setPlotArea(
        QRectF(viewport()->rect().adjusted(48, top, -30, m_picture.hasTimeLabels ? -line - 8 : -line / 2 - 2)));
}

void StepChart::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    redraw();
}

void StepChart::pointAt(std::optional<Time> time) {
    m_pointer = time;
    viewport()->update();
}

double StepChart::positionOf(Time time) const {
    const QRectF plot = chart()->plotArea();
    return plot.left() + plot.width() * millisecondsOf(Time(time - m_from)) / millisecondsOf(Time(m_to - m_from));
}

std::string StepChart::marksNear(double x) const {
    Strings texts;
    for (const DaskEvent& event : m_picture.events) {
        if (std::abs(positionOf(event.time) - x) <= signWidth && texts.size() < 8) {
            texts.push_back(localTimeText(event.time) + "  " + event.text);
        }
    }
    return join(texts, "\n");
}

Time StepChart::timeAt(double x) const {
    const QRectF plot = chart()->plotArea();
    const double share = std::clamp((x - plot.left()) / std::max(plot.width(), 1.0), 0.0, 1.0);
    return m_from + std::chrono::round<Seconds>((m_to - m_from) * share);
}

QRectF StepChart::boxOf(Time from, Time to, double low, double high) const {
    const QRectF plot = chart()->plotArea();
    const auto y = [&](double count) {
        return plot.bottom() - plot.height() * (count - m_countAxis->min()) / (m_countAxis->max() - m_countAxis->min());
    };
    return QRectF(QPointF(positionOf(from), y(high)), QPointF(positionOf(to), y(low))).intersected(plot);
}

void StepChart::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, colours().surface);
    std::vector<const Timeline*> bounds;
    for (const doc::Curve& curve : m_picture.curves) {
        if (curve.role == doc::Curve::Role::Bound) {
            bounds.push_back(&curve.timeline);
        }
    }
    if (bounds.size() != 2) {
        return;
    }
    for (auto lower = bounds[0]->begin(), upper = bounds[1]->begin();
         lower != bounds[0]->end() && upper != bounds[1]->end(); lower->end < upper->end ? ++lower : ++upper) {
        if (const Time from = std::max(lower->start, upper->start), to = std::min(lower->end, upper->end); from < to) {
            painter->fillRect(boxOf(from, to, static_cast<double>(lower->last), static_cast<double>(upper->last)),
                              tint(colours().accent, 0.07F));
        }
    }
}

void StepChart::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    const QRectF plot = chart()->plotArea();
    paintLegend(*painter, {plot.left(), 0, plot.width(), QFontMetricsF(fontFor(TextStyle::Small)).height() + 2},
                m_picture.title, m_picture.curves);
    // Of signs that would overlap, only the gravest is drawn. Its tooltip lists them all.
    std::set<double> taken;
    for (const DaskEventKind kind :
         {DaskEventKind::Lost, DaskEventKind::Left, DaskEventKind::Retired, DaskEventKind::Scaled}) {
        for (const DaskEvent& event : m_picture.events) {
            const double x = positionOf(event.time);
            if (event.kind == kind && taken.lower_bound(x - signWidth) == taken.lower_bound(x + signWidth)) {
                paintMark(*painter, plot, x, event);
                taken.insert(x);
            }
        }
    }
    if (m_pointer) {
        const double end = positionOf(*m_pointer);
        const double start = m_dragStart.value_or(end);
        const QRectF event(std::min(start, end), plot.top(), std::max(std::abs(end - start), 1.0), plot.height());
        painter->fillRect(event.intersected(plot), m_dragStart ? tint(colours().accent, 0.2F) : colours().muted);
    }
}

void StepChart::mousePressEvent(QMouseEvent* event) {
    m_dragStart = event->button() == Qt::LeftButton ? std::optional(event->position().x()) : std::nullopt;
}

void StepChart::mouseMoveEvent(QMouseEvent* event) {
    Q_EMIT hovered(timeAt(event->position().x()));
    const std::string events = marksNear(event->position().x());
    QToolTip::showText(event->globalPosition().toPoint(), events.empty() ? QString() : plainTip(events), this);
}

void StepChart::mouseReleaseEvent(QMouseEvent* event) {
    const double end = event->position().x();
    const double start = std::exchange(m_dragStart, std::nullopt).value_or(end);
    if (std::abs(end - start) >= leastDrag) {
        const Time to = timeAt(std::max(start, end));
        Q_EMIT zoomed(std::min(timeAt(std::min(start, end)), to - closestZoom), to);
    }
    viewport()->update();
}

void StepChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    Q_EMIT zoomUndone();
}

void StepChart::leaveEvent(QEvent* /*event*/) {
    Q_EMIT hovered(std::nullopt);
}

void StepChart::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_picture.curves.empty()) {
        redraw();
    }
}

} // namespace headroom
