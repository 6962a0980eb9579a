#include "ui/common/history_view.h"

#include "ui/common/panel.h"
#include "ui/common/safe_text.h"

#include <QComboBox>
#include <QPointer>

namespace headroom {
namespace {

using namespace std::chrono_literals;

constexpr std::array<std::pair<std::string_view, Seconds>, 6> ranges{{{"5 minutes", 5min},
                                                                      {"1 hour", 1h},
                                                                      {"6 hours", 6h},
                                                                      {"24 hours", 24h},
                                                                      {"7 days", 7 * 24h},
                                                                      {"30 days", retention}}};

} // namespace

HistoryView::HistoryView(Workspace& workspace)
    : m_workspace(workspace),
      m_caption(makeLabel("", TextStyle::Section)),
      m_range(new QComboBox),
      m_chart(new StepChart) {
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_range->setObjectName(qs("Range"));
    m_range->setAccessibleName(qs("Range"));
    m_range->setPlaceholderText(qs("Zoomed"));
    for (const auto& [name, length] : ranges) {
        m_range->addItem(qs(name));
    }
    m_range->setCurrentIndex(0);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(13, 4, 10, 0);
    header->addWidget(m_caption, 1);
    header->addWidget(m_range);
    auto* column = bareLayout<QVBoxLayout>(this, 0);
    column->addLayout(header);
    column->addWidget(m_chart, 1);

    const auto showRange = [this](int position) {
        m_zoom.reset();
        m_range->setCurrentIndex(position);
        m_chosenRange = position;
        load();
    };
    connect(m_range, &QComboBox::activated, this, showRange);
    connect(m_chart, &StepChart::zoomUndone, this, [=, this] { showRange(m_chosenRange); });
    connect(m_chart, &StepChart::zoomed, this, [this](Time from, Time to) {
        m_zoom = {from, to};
        m_range->setCurrentIndex(-1);
        load();
    });
    connect(m_chart, &StepChart::hovered, this, [this](const std::string& reading) {
        m_reading = reading;
        showTitle();
    });
    connect(&workspace, &Workspace::opened, this, [=, this] {
        m_lines.clear();
        m_chart->present({}, currentTime() - ranges[0].second, currentTime());
        showRange(m_chosenRange);
    });
}

void HistoryView::present(std::string title, std::vector<Line> lines) {
    m_title = std::move(title);
    m_lines = std::move(lines);
    showTitle();
    load();
}

void HistoryView::showEvent(QShowEvent* /*event*/) {
    load();
}

void HistoryView::showTitle() {
    m_caption->setText(qs(m_reading.empty() ? m_title : m_reading));
    m_chart->setAccessibleName(qs(m_title));
}

void HistoryView::load() {
    const int asked = ++m_lastAsked;
    const auto analysis = m_workspace.analysis();
    if (!isVisible() || !analysis || !m_workspace.session()) {
        return;
    }
    const Time now = analysis->snapshot().now;
    const auto range = m_zoom.value_or(std::pair(now - ranges.at(m_chosenRange).second, now));
    std::vector<Series> wanted;
    std::ranges::transform(m_lines, std::back_inserter(wanted), &Line::series);
    m_workspace.session()->readHistory(
        wanted, range.first, range.second, [=, this, self = QPointer(this)](Result<Timelines> timelines) {
            if (!self || asked != m_lastAsked) {
                return;
            }
            std::vector<Trace> traces;
            traces.reserve(m_lines.size());
            for (const Line& line : m_lines) {
                traces.push_back({line.name, line.role, timelines ? std::move((*timelines)[line.series]) : Timeline()});
            }
            m_chart->present(std::move(traces), range.first, range.second);
            if (!timelines) {
                m_caption->setText(qs("History cannot be read. " + timelines.error().message));
            }
        });
}

} // namespace headroom
