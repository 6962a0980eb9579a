#pragma once

#include "ui/widgets/chart_overlay.h"

#include <QChartView>

class QDateTimeAxis;
class QValueAxis;

namespace headroom {

/// Counts over time, drawn as steps, with nothing drawn where nothing was observed.
class StepChart : public QChartView {
    Q_OBJECT
public:
    struct Picture {
        std::string title;
        std::vector<doc::Curve> curves; ///< Where there are two bounds, the band between them is shaded.
        DaskEvents events;
        bool hasTimeLabels = true;
        bool showsPeaks = false; ///< For counts that change faster than the eye can follow.
    };

    StepChart();

    void present(Picture picture, Time from, Time to);
    const Picture& picture() const { return m_picture; }
    /// Each curve's value at that time. Empty where nothing was observed.
    std::string readingAt(Time time) const;
    void pointAt(std::optional<Time> time);

Q_SIGNALS:
    void zoomed(headroom::Time from, headroom::Time to);
    void zoomUndone();
    /// Absent once the pointer has left.
    void hovered(std::optional<headroom::Time> time);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void styleAxes(std::int64_t highest);
    void placePlot();
    Time timeAt(double x) const;
    double positionOf(Time time) const;
    std::string marksNear(double x) const;
    QRectF boxOf(Time from, Time to, double low, double high) const;

    QDateTimeAxis* m_timeAxis;
    QValueAxis* m_countAxis;
    Picture m_picture;
    Time m_from;
    Time m_to;
    std::optional<Time> m_pointer;
    std::optional<double> m_dragStart;
};

/// The corners of each unbroken line, in milliseconds and counts, cut to the range.
std::vector<QList<QPointF>> stepLines(const Timeline& timeline, Time from, Time to);

} // namespace headroom
