#include "present/document/picture.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int seatPitch = 13;
constexpr int nodePadding = 6;
constexpr int nodeGap = 7;
constexpr int textLine = 20;
constexpr std::size_t mostNodesDrawn = 60;
constexpr std::int64_t mostSeatsDrawn = 120;

/// A kind of seat, and how many of it.
struct SeatRun {
    std::int64_t count = 0;
    std::string fill;
    std::string stroke;
    bool isSquare = false;
};

class SeatPainter {
public:
    SeatPainter(int width, const Inks& inks) : m_canvas(width, inks), m_width(width), m_inks(inks) {}

    Picture paint(const doc::SeatMap& map) {
        doc::SeatMap::Node all;
        bool hasOld = false;
        for (const auto& group : map.groups) {
            caption(group.caption);
            for (const auto& node : group.nodes | std::views::take(mostNodesDrawn)) {
                box(runsOf(node), node.isNew ? m_inks.accent : m_inks.muted, node.isNew);
                all = {all.isNew || node.isNew, all.servers + node.servers, all.workers + node.workers,
                       all.others + node.others, all.free + node.free};
                hasOld = hasOld || !node.isNew;
            }
            if (group.nodes.size() > mostNodesDrawn) {
                caption(fmt::format("and {} more", group.nodes.size() - mostNodesDrawn));
            }
        }
        if (map.unseated > 0) {
            caption(fmt::format("No seat: {}", counted(map.unseated, "user")));
            box({{map.unseated, "none", m_inks.critical}}, "none", false, (m_width - 2 * nodePadding) / seatPitch);
        }
        newLine();
        legend(all, hasOld);
        return m_canvas.finish(m_top + textLine, "Nodes and their seats");
    }

private:
    std::vector<SeatRun> runsOf(const doc::SeatMap::Node& node) const {
        return {{node.others, m_inks.line, m_inks.line},
                {node.servers, m_inks.accent, m_inks.accent},
                {node.workers, m_inks.second, m_inks.second, true},
                {node.free, "none", m_inks.line}};
    }

    void newLine() {
        m_top += std::exchange(m_rowHeight, 0);
        m_left = 1;
    }

    void caption(const std::string& words) {
        newLine();
        m_canvas.text(0, m_top + 13, words);
        m_top += textLine;
    }

    void seat(double x, double y, const SeatRun& run) {
        m_canvas.add(fmt::format(R"(<rect x="{}" y="{}" width="9" height="9" rx="{}" fill="{}" stroke="{}"/>)", x + 2,
                                 y + 2, run.isSquare ? 1.5 : 4.5, run.fill, run.stroke));
    }

    void frame(double x, double y, int width, int height, const std::string& ink, bool isDashed) {
        m_canvas.add(fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="4" fill="none" stroke="{}"{}/>)",
                                 x - 0.5, y - 0.5, width, height, ink, isDashed ? R"( stroke-dasharray="3 3")" : ""));
    }

    void box(const std::vector<SeatRun>& runs, const std::string& ink, bool isDashed, int givenColumns = 0) {
        std::int64_t total = 0;
        std::ranges::for_each(runs, [&](const SeatRun& each) { total += each.count; });
        const int drawn = static_cast<int>(std::clamp<std::int64_t>(total, 1, mostSeatsDrawn));
        const int rows = givenColumns > 0 ? (drawn + givenColumns - 1) / givenColumns
                                          : static_cast<int>(std::lround(std::sqrt(drawn / 1.6)));
        const int columns = (drawn + rows - 1) / rows;
        const int width = columns * seatPitch + 2 * nodePadding;
        const int height = rows * seatPitch + 2 * nodePadding;
        if (m_left > 1 && m_left + width > m_width) {
            newLine();
        }
        frame(m_left, m_top + 1, width, height, ink, isDashed);
        int place = 0;
        for (const SeatRun& run : runs) {
            for (std::int64_t each = 0; each < run.count && place < drawn; ++each, ++place) {
                const auto [row, column] = std::div(place, columns);
                seat(m_left + nodePadding + column * seatPitch, m_top + 1 + nodePadding + row * seatPitch, run);
            }
        }
        m_left += width + nodeGap;
        m_rowHeight = std::max(m_rowHeight, height + nodeGap);
    }

    void legend(const doc::SeatMap::Node& all, bool hasOld) {
        const auto key = [&](std::string_view name, const std::function<void()>& sample) {
            const int width = 30 + static_cast<int>(Canvas::letter * static_cast<double>(name.size()));
            if (m_left + width > m_width) {
                m_rowHeight = textLine;
                newLine();
            }
            sample();
            m_canvas.text(m_left + 17, m_top + 14, name);
            m_left += width;
        };
        const std::vector<SeatRun> runs = runsOf(all);
        constexpr std::array names{"Taken by others", "Server", "Dask pod", "Free"};
        for (const std::size_t kind : {1, 2, 0, 3}) {
            if (runs[kind].count > 0) {
                key(names.at(kind), [&] { seat(m_left, m_top + 3, runs[kind]); });
            }
        }
        for (const bool isNew : {false, true}) {
            if (isNew ? all.isNew : hasOld) {
                key(isNew ? "New node" : "Present node",
                    [&] { frame(m_left + 1, m_top + 4, 12, 12, isNew ? m_inks.accent : m_inks.muted, isNew); });
            }
        }
    }

    Canvas m_canvas;
    int m_width;
    const Inks& m_inks;
    int m_left = 1;
    int m_top = 0;
    int m_rowHeight = 0;
};

} // namespace

Picture pictureOf(const doc::SeatMap& map, int width, const Inks& inks) {
    return SeatPainter(width, inks).paint(map);
}

Picture pictureOf(const doc::WaitChart& chart, int width, const Inks& inks) {
    constexpr double top = 8;
    constexpr double bottom = 96;
    constexpr std::array steps{5, 15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 24 * 3600};
    const double left = 12 + 7.0 * static_cast<double>(std::to_string(chart.users).size());
    const double right = width - 22;
    const std::int64_t last = chart.steps.empty() ? 0 : chart.steps.back().first.count();
    const std::int64_t step = *std::ranges::lower_bound(steps.begin(), steps.end() - 1, last / 6 + 1);
    const std::int64_t end = (last / step + 1) * step;
    const auto x = [&](std::int64_t seconds) {
        return left + (right - left) * static_cast<double>(seconds) / static_cast<double>(end);
    };
    const auto y = [&](std::int64_t count) {
        return bottom - (bottom - top) * static_cast<double>(count) /
                            static_cast<double>(std::max<std::int64_t>(chart.users, 1));
    };
    Canvas canvas(width, inks);
    for (const std::int64_t count : std::set<std::int64_t>{0, chart.users / 2, chart.users}) {
        canvas.rule(left, right, y(count));
        canvas.text(left - 6, y(count) + 4, std::to_string(count), "end");
    }
    for (std::int64_t seconds = 0; seconds <= end; seconds += step) {
        canvas.text(x(seconds), bottom + 16, seconds == 0 ? "0" : exactDuration(Seconds(seconds)), "middle");
    }
    std::string path = fmt::format("M{:.1f} {}", left, bottom);
    for (const auto& [time, count] : chart.steps) {
        path += fmt::format("H{:.1f}V{:.1f}", x(time.count()), y(count));
    }
    canvas.add(fmt::format(
        R"(<path d="{0}" fill="{1}" fill-opacity="0.16" stroke="{1}" stroke-width="1.6" stroke-linejoin="round"/>)",
        path, inks.accent));
    return canvas.finish(static_cast<int>(bottom) + 22, "Users waiting over time");
}

} // namespace headroom
