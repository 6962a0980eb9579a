#include "ui/common/step_chart.h"

#include "ui/common/safe_text.h"
#include "ui/common/theme.h"

#include <QDateTime>
#include <QDateTimeAxis>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QPainter>
#include <QValueAxis>

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace headroom {
namespace {

constexpr int leastDrag = 8;
constexpr Seconds closestZoom{20};

QDateTime localTime(Time time) {
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count());
}

double millisecondsOf(Time time) {
    return static_cast<double>(time.time_since_epoch().count()) * 1000;
}

/// The least of 1, 2, 5, 10, 20… that covers the count in four steps.
double tickStep(std::int64_t highest) {
    for (std::int64_t power = 1;; power *= 10) {
        for (const std::int64_t step : {power, 2 * power, 5 * power}) {
            if (step >= (highest + 3) / 4) {
                return static_cast<double>(step);
            }
        }
    }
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
    setMinimumHeight(90);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({4, 0, 8, 0});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(m_timeAxis, Qt::AlignBottom);
    chart()->addAxis(m_countAxis, Qt::AlignLeft);
}

void StepChart::present(std::vector<Trace> traces, Time from, Time to) {
    m_traces = std::move(traces);
    m_from = from;
    m_to = to;
    redraw();
}

void StepChart::redraw() {
    chart()->removeAllSeries();
    std::int64_t highest = 1;
    // Finer detail than a pixel cannot be seen, and is slow to draw.
    const Seconds pixel = (m_to - m_from) / std::max(width(), 1);
    // The first trace is drawn last, on top.
    for (const Trace& trace : std::views::reverse(m_traces)) {
        const bool isMain = trace.role == Trace::Role::Main;
        for (const QList<QPointF>& corners : stepLines(coarsened(trace.timeline, pixel, pixel), m_from, m_to)) {
            auto* line = new QLineSeries;
            line->replace(corners);
            chart()->addSeries(line);
            line->attachAxis(m_timeAxis);
            line->attachAxis(m_countAxis);
            line->setPen(isMain ? QPen(colours().accent, 2) : QPen(colours().muted, 1, Qt::DashLine));
        }
        std::ranges::for_each(trace.timeline, [&](const Span& span) { highest = std::max(highest, span.high); });
    }
    styleAxes(highest);
}

void StepChart::styleAxes(std::int64_t highest) {
    const double step = tickStep(highest);
    const Seconds range = m_to - m_from;
    const std::string_view clock = range < std::chrono::minutes(10) ? "HH:mm:ss" : "HH:mm";
    m_timeAxis->setRange(localTime(m_from), localTime(m_to));
    m_timeAxis->setFormat(qs(range > std::chrono::days(2) ? "d MMM" : clock));
    m_timeAxis->setTickCount(6);
    m_timeAxis->setGridLineVisible(false);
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
    for (const Trace& trace : m_traces) {
        if (const Span* span = spanAt(trace.timeline, time)) {
            parts.push_back(span->low == span->high ? fmt::format("{} {}", trace.name, span->last)
                                                    : fmt::format("{} {} to {}", trace.name, span->low, span->high));
        }
    }
    return fmt::format("{} · {}", localTime(time).toString(qs("d MMM HH:mm:ss")).toStdString(),
                       parts.empty() ? "not observed" : join(parts, ", "));
}

Time StepChart::timeAt(double x) const {
    const QRectF plot = chart()->plotArea();
    const double share = std::clamp((x - plot.left()) / std::max(plot.width(), 1.0), 0.0, 1.0);
    return m_from + std::chrono::round<Seconds>((m_to - m_from) * share);
}

QRectF StepChart::boxOf(Time from, Time to, double low, double high) const {
    const QRectF plot = chart()->plotArea();
    const auto x = [&](Time time) {
        return plot.left() + plot.width() * millisecondsOf(Time(time - m_from)) / millisecondsOf(Time(m_to - m_from));
    };
    const auto y = [&](double count) {
        return plot.bottom() - plot.height() * (count - m_countAxis->min()) / (m_countAxis->max() - m_countAxis->min());
    };
    return QRectF(QPointF(x(from), y(high)), QPointF(x(to), y(low))).intersected(plot);
}

void StepChart::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, colours().surface);
    std::vector<const Timeline*> bounds;
    for (const Trace& trace : m_traces) {
        if (trace.role == Trace::Role::Bound) {
            bounds.push_back(&trace.timeline);
        }
    }
    if (bounds.size() != 2) {
        return;
    }
    for (const Span& upper : *bounds[1]) {
        for (const Span& lower : *bounds[0]) {
            if (const Time from = std::max(lower.start, upper.start), to = std::min(lower.end, upper.end); from < to) {
                painter->fillRect(boxOf(from, to, static_cast<double>(lower.last), static_cast<double>(upper.last)),
                                  tint(colours().accent, 0.07F));
            }
        }
    }
}

void StepChart::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    const QRectF plot = chart()->plotArea();
    if (m_pointer) {
        const double start = m_dragStart.value_or(*m_pointer);
        const QRectF mark(std::min(start, *m_pointer), plot.top(), std::max(std::abs(*m_pointer - start), 1.0),
                          plot.height());
        painter->fillRect(mark.intersected(plot), m_dragStart ? tint(colours().accent, 0.2F) : colours().muted);
    }
}

void StepChart::mousePressEvent(QMouseEvent* event) {
    m_dragStart = event->button() == Qt::LeftButton ? std::optional(event->position().x()) : std::nullopt;
}

void StepChart::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position().x();
    Q_EMIT hovered(readingAt(timeAt(*m_pointer)));
    viewport()->update();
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
    m_pointer.reset();
    Q_EMIT hovered("");
    viewport()->update();
}

void StepChart::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_traces.empty()) {
        redraw();
    }
}

} // namespace headroom
