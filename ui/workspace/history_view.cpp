#include "ui/workspace/history_view.h"

#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/saving.h"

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
// A long range is slow to read, and moves by less than a pixel in this share of itself.
constexpr int readsPerRange = 2000;
constexpr Seconds longestPause{30};

std::vector<doc::Curve> curvesOf(const std::vector<HistoryView::Line>& lines, Timelines& timelines) {
    std::vector<doc::Curve> curves;
    curves.reserve(lines.size());
    for (const HistoryView::Line& line : lines) {
        curves.push_back({line.name, line.role, std::move(timelines[line.series])});
    }
    return curves;
}

} // namespace

HistoryView::HistoryView(Workspace& workspace)
    : m_workspace(workspace),
      m_caption(makeLabel("", TextStyle::Section)),
      m_range(new QComboBox),
      m_chart(new StepChart),
      m_lowerChart(new StepChart) {
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_range->setObjectName(qs("Range"));
    m_range->setAccessibleName(qs("Range"));
    m_range->setPlaceholderText(qs("Zoomed"));
    for (const auto& [name, length] : ranges) {
        m_range->addItem(qs(name));
    }
    m_range->setCurrentIndex(0);
    m_chart->setObjectName(qs("Chart"));
    m_lowerChart->hide();
    auto* header = new QHBoxLayout;
    header->setContentsMargins(13, 4, 10, 0);
    header->addWidget(m_caption, 1);
    header->addWidget(m_range);
    auto* column = bareLayout<QVBoxLayout>(this, 0);
    column->addLayout(header);
    column->addWidget(m_chart, 1);
    column->addWidget(m_lowerChart, 1);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(qs("Export as PNG…"), this, [this] { exportPicture(*this); });
    m_chart->setContextMenuPolicy(Qt::NoContextMenu);
    m_lowerChart->setContextMenuPolicy(Qt::NoContextMenu);
    connectChart(*m_chart);
    connectChart(*m_lowerChart);
    connect(m_range, &QComboBox::activated, this, [this](int position) {
        m_isRangeChosen = true;
        showRange(position);
    });
    connect(&workspace, &Workspace::closed, this, [this] {
        m_content = {};
        m_isOfLastCluster = true;
        showRange(m_isRangeChosen ? m_chosenRange : 0);
    });
}

void HistoryView::connectChart(StepChart& chart) {
    connect(&chart, &StepChart::zoomUndone, this, [this] { showRange(m_chosenRange); });
    connect(&chart, &StepChart::hovered, this, &HistoryView::showReading);
    connect(&chart, &StepChart::zoomed, this, [this](Time from, Time to) {
        m_zoom = {from, to};
        m_range->setCurrentIndex(-1);
        load();
    });
}

void HistoryView::showRange(int position) {
    m_zoom.reset();
    m_range->setCurrentIndex(position);
    m_chosenRange = position;
    load();
}

void HistoryView::present(Content content) {
    if (std::exchange(m_content, std::move(content)) != m_content || m_fresh.hasExpired()) {
        m_lowerChart->setVisible(!m_content.beneath.empty());
        // A live cluster's history starts empty, and the example has a week of it.
        if (m_workspace.target()->isExample() && !m_isRangeChosen && !m_zoom) {
            const Seconds shown = m_content.marked.empty() ? std::chrono::days(7) : Seconds(std::chrono::hours(1));
            m_chosenRange = static_cast<int>(
                std::ranges::find(ranges, shown, [](const auto& each) { return Seconds(each.second); }) -
                ranges.begin());
            m_range->setCurrentIndex(m_chosenRange);
        }
        m_chart->setAccessibleName(qs(m_content.title));
        m_lowerChart->setAccessibleName(qs(m_content.titleBeneath));
        showReading(m_hovered);
        load();
    }
}

void HistoryView::showEvent(QShowEvent* /*event*/) {
    load();
}

void HistoryView::showReading(std::optional<Time> time) {
    m_hovered = time;
    m_chart->pointAt(time);
    m_lowerChart->pointAt(time);
    if (!time) {
        m_caption->setText(qs(m_content.title));
        return;
    }
    Strings parts{m_chart->readingAt(*time), m_lowerChart->readingAt(*time)};
    std::erase(parts, "");
    m_caption->setText(qs(localTimeText(*time) + " · " + (parts.empty() ? "not observed" : join(parts, " · "))));
}

void HistoryView::load() {
    const int asked = ++m_lastAsked;
    const auto view = m_workspace.view();
    // An axis is slow to lay out, so a hidden chart is wiped only when it comes on show.
    if (isVisible() && std::exchange(m_isOfLastCluster, false)) {
        draw(History(), currentTime() - ranges[0].second, currentTime());
    }
    if (!isVisible() || !view || !m_workspace.session()) {
        return;
    }
    const auto range = m_zoom.value_or(std::pair(view->now - ranges.at(m_chosenRange).second, view->now));
    m_fresh.setRemainingTime(std::min<Seconds>((range.second - range.first) / readsPerRange, longestPause));
    std::vector<Series> wanted;
    std::ranges::transform(m_content.lines, std::back_inserter(wanted), &Line::series);
    std::ranges::transform(m_content.beneath, std::back_inserter(wanted), &Line::series);
    m_workspace.session()->readHistory(wanted, m_content.marked, range.first, range.second,
                                       [=, this, self = QPointer(this)](Result<History> history) {
                                           if (self && asked == m_lastAsked) {
                                               draw(std::move(history), range.first, range.second);
                                           }
                                       });
}

void HistoryView::draw(Result<History> history, Time from, Time to) {
    if (!history) {
        m_caption->setText(qs("History cannot be read. " + history.error().message));
        history = History();
    }
    m_chart->present({.curves = curvesOf(m_content.lines, history->timelines),
                      .events = std::move(history->events),
                      .hasTimeLabels = m_content.beneath.empty()},
                     from, to);
    m_lowerChart->present({.title = m_content.titleBeneath,
                           .curves = curvesOf(m_content.beneath, history->timelines),
                           .showsPeaks = true},
                          from, to);
}

} // namespace headroom
