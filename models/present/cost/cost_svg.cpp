#include "present/document/picture.h"

#include <QString>

#include <fmt/format.h>

#include <numeric>

namespace headroom {
namespace {

constexpr double legendLine = 18;

double textWidth(const std::string& text) {
    return Canvas::letter * static_cast<double>(QString::fromStdString(text).size());
}

/// Hues that stay apart on a light ground and on a dark one. Waste is grey.
std::vector<std::pair<std::string, double>> layerInks(const doc::SpendChart& chart, const Inks& inks) {
    const std::array<std::string, 6> hues{inks.accent, "#1fa398", "#e0952b", inks.second, "#d65f8a", "#6fa8dc"};
    std::vector<std::pair<std::string, double>> all;
    all.reserve(chart.layers.size());
    double grey = 0.6;
    for (const doc::SpendChart::Layer& layer : chart.layers) {
        all.emplace_back(layer.isWaste ? inks.muted : hues.at(all.size() % hues.size()),
                         layer.isWaste ? std::exchange(grey, grey / 2) : 1);
    }
    return all;
}

void markUnobserved(Canvas& canvas, double x, double y, double width, double height, const Inks& inks) {
    canvas.add(fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="none" stroke="{}" stroke-opacity="0.7" stroke-dasharray="2 2"/>)",
        x + 0.5, y + 0.5, width - 1, height - 1, inks.muted));
}

} // namespace

Picture pictureOf(const doc::SpendChart& chart, int width, const Inks& inks) {
    constexpr double top = 8;
    constexpr double whole = 0.98;
    const double bottom = top + chart.height;
    std::vector<double> sums(chart.bins.size());
    for (const doc::SpendChart::Layer& layer : chart.layers) {
        std::ranges::transform(sums, layer.usd, sums.begin(), std::plus());
    }
    const double most = sums.empty() ? 0 : std::ranges::max(sums);
    const double step = roundStep(std::max(most, 0.04), 4);
    const int steps = std::max(static_cast<int>(std::ceil(most / step)), 1);
    const auto dollars = [&](double usd) {
        return step < 1 ? fmt::format("${:.2f}", usd) : fmt::format("${}", fmt::group_digits(std::llround(usd)));
    };
    const auto y = [&](double usd) { return bottom - chart.height * usd / (step * steps); };
    const double left = textWidth(dollars(step * steps)) + 14;
    Canvas canvas(width, inks);
    for (int line = 0; line <= steps; ++line) {
        canvas.rule(left, width, y(step * line));
        canvas.text(left - 6, y(step * line) + 4, dollars(step * line), "end");
    }

    const auto colours = layerInks(chart, inks);
    const double pitch = (width - left) / static_cast<double>(std::max<std::size_t>(chart.bins.size(), 1));
    const double breadth = std::min(pitch * 0.78, 48.0);
    double labelled = 0;
    bool hasGaps = false;
    for (std::size_t bin = 0; bin < chart.bins.size(); ++bin) {
        const double middle = left + pitch * (static_cast<double>(bin) + 0.5);
        double below = 0;
        for (std::size_t layer = 0; layer < chart.layers.size(); ++layer) {
            const double base = std::exchange(below, below + chart.layers[layer].usd[bin]);
            if (below > base) {
                canvas.box(middle - breadth / 2, y(below), breadth, y(base) - y(below), colours[layer].first,
                           colours[layer].second);
            }
        }
        if (chart.bins[bin].observed < whole && y(below) > top + 2) {
            hasGaps = true;
            const double height = std::max((y(below) - top) * (1 - chart.bins[bin].observed), 4.0);
            markUnobserved(canvas, middle - breadth / 2, y(below) - height, breadth, height, inks);
        }
        const double half = textWidth(chart.bins[bin].label) / 2;
        if (middle - half >= labelled && middle + half <= width) {
            canvas.text(middle, bottom + 16, chart.bins[bin].label, "middle");
            labelled = middle + std::max(half, 20.0) + 24;
        }
    }

    double x = left;
    double line = bottom + 26;
    const auto key = [&](const std::string& name) {
        if (x > left && x + 15 + textWidth(name) > width) {
            x = left;
            line += legendLine;
        }
        canvas.text(x + 15, line + 10, name);
        return std::exchange(x, x + 32 + textWidth(name));
    };
    for (std::size_t layer = 0; layer < chart.layers.size(); ++layer) {
        const double place = key(excerpt(chart.layers[layer].name, 32));
        canvas.box(place, line + 1, 10, 10, colours[layer].first, colours[layer].second);
    }
    if (hasGaps) {
        const double place = key("Not observed");
        markUnobserved(canvas, place, line + 1, 10, 10, inks);
    }
    return canvas.finish(static_cast<int>(line + legendLine), "Spend over time");
}

Picture pictureOf(const doc::Histogram& chart, int width, const Inks& inks) {
    constexpr std::size_t bars = 32;
    constexpr double height = 56;
    double most = 0;
    for (const auto* values : {&chart.values, &chart.lowerBounds}) {
        most = std::accumulate(values->begin(), values->end(), most, [](double a, double b) { return std::max(a, b); });
    }
    std::ranges::for_each(chart.marks, [&](const auto& mark) { most = std::max(most, mark.value); });
    const double step = roundStep(most, 5);
    const double end = step * std::max(std::ceil(most * 1.03 / step), 1.0);
    std::array<std::pair<double, double>, bars> counts{};
    const auto barOf = [&](double value) -> auto& {
        return counts.at(static_cast<std::size_t>(std::max(value, 0.0) / end * bars));
    };
    std::ranges::for_each(chart.values, [&](double value) { ++barOf(value).first; });
    std::ranges::for_each(chart.lowerBounds, [&](double value) { ++barOf(value).second; });
    double tallest = 1;
    std::ranges::for_each(counts, [&](const auto& each) { tallest = std::max(tallest, each.first + each.second); });

    const double left = textWidth(fmt::format("{}", tallest)) + 10;
    const double right = width - 4;
    const double top = 6 + 14 * static_cast<double>(chart.marks.size());
    const double bottom = top + height;
    const auto x = [&](double value) { return left + (right - left) * value / end; };
    Canvas canvas(width, inks);
    canvas.rule(left, right, bottom);
    canvas.text(left - 6, top + 6, fmt::format("{}", tallest), "end");
    const double pitch = (right - left) / bars;
    for (std::size_t bar = 0; bar < bars; ++bar) {
        double base = bottom;
        for (const auto& [count, ink] :
             {std::pair(counts.at(bar).first, inks.accent), {counts.at(bar).second, inks.critical}}) {
            if (count > 0) {
                const double own = std::max(height * count / tallest, 2.5);
                canvas.box(left + pitch * static_cast<double>(bar), base -= own, pitch - 1, own, ink);
            }
        }
    }
    const int ticks = static_cast<int>(std::lround(end / step));
    for (int tick = 0; tick <= ticks; ++tick) {
        canvas.text(x(step * tick), bottom + 15, fmt::format("{:g}{}", step * tick, tick == ticks ? chart.unit : ""),
                    tick == ticks ? "end" : "middle");
    }
    // The highest gets the top line, so that no line crosses a name.
    std::vector<doc::Histogram::Mark> marks = chart.marks;
    std::ranges::sort(marks, std::greater(), &doc::Histogram::Mark::value);
    double line = 11;
    for (const doc::Histogram::Mark& mark : marks) {
        const std::string& ink = mark.isSuggested ? inks.good : inks.text;
        const bool fitsLeft = x(mark.value) - textWidth(mark.name) > 4;
        canvas.add(fmt::format(R"(<path d="M{:.1f} {:.1f}V{:.1f}" stroke="{}" stroke-dasharray="3 2"/>)",
                               std::floor(x(mark.value)) + 0.5, line - 9, bottom, ink));
        canvas.text(x(mark.value) + (fitsLeft ? -4 : 5), line, mark.name, fitsLeft ? "end" : "start", ink);
        line += 14;
    }
    return canvas.finish(static_cast<int>(bottom) + 20, "Histogram of servers");
}

} // namespace headroom
