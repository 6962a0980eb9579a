#pragma once

#include "ui/widgets/step_chart.h"
#include "ui/workspace/workspace.h"

#include <QDeadlineTimer>

class QComboBox;
class QLabel;

namespace headroom {

/// A chart of the open cluster's history, with its range. It reads only while it is on show.
class HistoryView : public QWidget {
    Q_OBJECT
public:
    struct Line {
        std::string name;
        Series series;
        doc::Curve::Role role = doc::Curve::Role::Main;

        bool operator==(const Line&) const = default;
    };

    struct Content {
        std::string title;
        std::vector<Line> lines; ///< The lower bound comes before the upper.
        std::string titleBeneath;
        std::vector<Line> beneath; ///< For a second, lower chart over the same time.
        std::string marked;        ///< The Dask cluster whose events are marked, if any.

        bool operator==(const Content&) const = default;
    };

    explicit HistoryView(Workspace& workspace);

    /// Call it with each new analysis.
    void present(Content content);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void connectChart(StepChart& chart);
    void showRange(int position);
    void load();
    void draw(Result<History> history, Time from, Time to);
    void showReading(std::optional<Time> time);

    Workspace& m_workspace;
    QLabel* m_caption;
    QComboBox* m_range;
    StepChart* m_chart;
    StepChart* m_lowerChart;
    Content m_content;
    std::optional<Time> m_hovered;
    std::optional<std::pair<Time, Time>> m_zoom;
    QDeadlineTimer m_fresh;
    int m_chosenRange = 0;
    bool m_isRangeChosen = false;
    int m_lastAsked = 0;
    bool m_isOfLastCluster = false;
};

} // namespace headroom
