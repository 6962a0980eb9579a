#include "present/document/print_style.h"

#include "present/document/picture.h"

#include <fmt/chrono.h>

namespace headroom {
namespace {

constexpr double plotLeft = 36;
constexpr double plotRight = chartWidth - 8;
constexpr double plotTop = 22;
constexpr double plotBottom = chartHeight - 20;

std::string strokeOf(doc::Curve::Role role) {
    switch (role) {
    case doc::Curve::Role::Main: return R"(stroke="#3b62e0" stroke-width="1.8")";
    case doc::Curve::Role::Second: return R"(stroke="#a86200" stroke-width="1.4" stroke-dasharray="5 3")";
    case doc::Curve::Role::Bound: break;
    }
    return R"(stroke="#8a93a5" stroke-width="1" stroke-dasharray="2 3")";
}

class Plot {
public:
    explicit Plot(const doc::Chart& chart) : m_chart(chart) {
        std::int64_t highest = 1;
        for (const doc::Curve& curve : chart.curves) {
            std::ranges::for_each(curve.timeline, [&](const Span& span) { highest = std::max(highest, span.high); });
        }
        m_step = std::max<std::int64_t>(std::llround(roundStep(static_cast<double>(highest), 5)), 1);
        m_highest = (highest + m_step - 1) / m_step * m_step;
    }

    void drawAxes(Canvas& canvas) const {
        for (std::int64_t count = 0; count <= m_highest; count += m_step) {
            canvas.add(fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#e1e4ea"/>)", plotLeft, y(count), plotRight));
            canvas.text(plotLeft - 6, y(count) + 3.5, std::to_string(count), "end");
        }
        constexpr int ticks = 4;
        const Seconds length = m_chart.to - m_chart.from;
        const std::string_view brief = length > std::chrono::minutes(20) ? "{:%H:%M}" : "{:%H:%M:%S}";
        for (int tick = 0; tick <= ticks; ++tick) {
            const Time time = m_chart.from + length * tick / ticks;
            const std::string text =
                fmt::format(fmt::runtime(length > std::chrono::hours(23) ? "{:%m-%d %H:%M}" : brief),
                            fmt::gmtime(time.time_since_epoch().count()));
            const std::string_view anchor = tick == 0 ? "start" : "middle";
            canvas.text(x(time), chartHeight - 5, text + (tick == ticks ? " UTC" : ""), tick == ticks ? "end" : anchor);
        }
    }

    /// Steps, with nothing where nothing was observed. A merged span shows its range as an upright stroke.
    std::string line(const doc::Curve& curve) const {
        std::string path;
        std::optional<Time> reached;
        for (const Span& span : coarsened(curve.timeline, (m_chart.to - m_chart.from) / chartWidth)) {
            path += reached == span.start ? fmt::format("V{:.1f}", y(span.last))
                                          : fmt::format("M{:.1f} {:.1f}", x(span.start), y(span.last));
            path += span.low == span.high
                        ? ""
                        : fmt::format("V{:.1f}V{:.1f}V{:.1f}", y(span.low), y(span.high), y(span.last));
            path += fmt::format("H{:.1f}", std::max(x(span.end), x(span.start) + 0.5));
            reached = span.end;
        }
        return fmt::format(R"(<path d="{}" fill="none" {}/>)", path, strokeOf(curve.role));
    }

    std::string events(DaskEventKind kind, std::string_view ink) const {
        std::set<int> places;
        for (const DaskEvent& event : m_chart.events) {
            event.kind == kind ? void(places.insert(static_cast<int>(x(event.time)))) : void();
        }
        std::string svg;
        std::ranges::for_each(places, [&](int at) {
            svg +=
                fmt::format(R"(<path d="M{} {}V{}" stroke="{}" stroke-opacity="0.6"/>)", at, plotTop, plotBottom, ink);
        });
        return svg;
    }

private:
    double x(Time time) const {
        const auto elapsed = std::clamp(time, m_chart.from, m_chart.to) - m_chart.from;
        return plotLeft + (plotRight - plotLeft) * static_cast<double>(elapsed.count()) /
                              static_cast<double>((m_chart.to - m_chart.from).count());
    }
    double y(std::int64_t count) const {
        return plotBottom - (plotBottom - plotTop) * static_cast<double>(count) / static_cast<double>(m_highest);
    }

    const doc::Chart& m_chart;
    std::int64_t m_step = 1;
    std::int64_t m_highest = 1;
};

} // namespace

std::string chartSvg(const doc::Chart& chart) {
    constexpr double entryWidth = 92;
    const Plot plot(chart);
    const Inks inks;
    Canvas canvas(chartWidth, inks);
    canvas.add(R"(<g font-size="10">)");
    plot.drawAxes(canvas);
    double at = plotLeft;
    const auto addEntry = [&](const std::string& sample, const std::string& name) {
        canvas.add(fmt::format(R"(<path d="M{} {}/>)", at, sample));
        canvas.text(at + 20, 13, name);
        at += entryWidth;
    };
    for (const doc::Curve& curve : chart.curves) {
        addEntry("9.5h15\" " + strokeOf(curve.role), curve.name);
    }
    for (const auto& [kind, name, ink] : {std::tuple(DaskEventKind::Retired, "retired", "#1b8549"),
                                          {DaskEventKind::Left, "left", "#626b7d"},
                                          {DaskEventKind::Lost, "lost results", "#cf2f3d"}}) {
        if (const std::string lines = plot.events(kind, ink); !lines.empty()) {
            canvas.add(lines);
            addEntry(fmt::format(R"(4m12 0v11" stroke="{}")", ink), name);
        }
    }
    for (const auto role : {doc::Curve::Role::Bound, doc::Curve::Role::Second, doc::Curve::Role::Main}) {
        std::ranges::for_each(chart.curves,
                              [&](const doc::Curve& curve) { canvas.add(curve.role == role ? plot.line(curve) : ""); });
    }
    canvas.add("</g>");
    return canvas.finish(chartHeight, "Step chart").svg;
}

} // namespace headroom
