#pragma once

#include "history/timeline.h"

#include <QChartView>

class QDateTimeAxis;
class QValueAxis;

namespace headroom {

struct Trace {
    enum class Role { Main, Bound };

    std::string name;
    Role role = Role::Main;
    Timeline timeline;
};

/// Counts over time, drawn as steps, with nothing drawn where nothing was observed.
class StepChart : public QChartView {
    Q_OBJECT
public:
    StepChart();

    /// Where there are two bounds, the band between them is shaded.
    void present(std::vector<Trace> traces, Time from, Time to);
    /// The time and each trace's value there.
    std::string readingAt(Time time) const;

Q_SIGNALS:
    void zoomed(headroom::Time from, headroom::Time to);
    void zoomUndone();
    /// Empty once the pointer has left.
    void hovered(const std::string& reading);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void styleAxes(std::int64_t highest);
    Time timeAt(double x) const;
    QRectF boxOf(Time from, Time to, double low, double high) const;

    QDateTimeAxis* m_timeAxis;
    QValueAxis* m_countAxis;
    std::vector<Trace> m_traces;
    Time m_from;
    Time m_to;
    std::optional<double> m_pointer;
    std::optional<double> m_dragStart;
};

/// The corners of each unbroken line, in milliseconds and counts, cut to the range.
std::vector<QList<QPointF>> stepLines(const Timeline& timeline, Time from, Time to);

} // namespace headroom
