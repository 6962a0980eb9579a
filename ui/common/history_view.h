#pragma once

#include "ui/common/step_chart.h"
#include "ui/shell/workspace.h"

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
        Trace::Role role = Trace::Role::Main;
    };

    explicit HistoryView(Workspace& workspace);

    /// Call it with each new analysis. The lower bound comes before the upper.
    void present(std::string title, std::vector<Line> lines);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void showTitle();

    Workspace& m_workspace;
    QLabel* m_caption;
    QComboBox* m_range;
    StepChart* m_chart;
    std::string m_title;
    std::string m_reading;
    std::vector<Line> m_lines;
    std::optional<std::pair<Time, Time>> m_zoom;
    int m_chosenRange = 0;
    int m_lastAsked = 0;
};

} // namespace headroom
