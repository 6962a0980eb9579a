#include "present/document/picture.h"

#include "present/escaping.h"

#include <fmt/format.h>

namespace headroom {

void Canvas::text(double x, double y, std::string_view words, std::string_view anchor, std::string_view ink) {
    add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", x, y, anchor,
                    ink.empty() ? m_inks.muted : ink, htmlText(words)));
}

void Canvas::box(double x, double y, double width, double height, std::string_view ink, double opacity) {
    add(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" fill-opacity="{}"/>)", x, y,
                    width, height, ink, opacity));
}

void Canvas::rule(double from, double to, double y) {
    add(fmt::format(R"(<path d="M{:.1f} {:.1f}H{:.1f}" stroke="{}"/>)", from, std::floor(y) + 0.5, to, m_inks.line));
}

Picture Canvas::finish(int height, std::string_view label) const {
    return {
        fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" role="img" aria-label="{}" font-family="{}" font-size="12">{}</svg>)",
            m_width, height, label, m_inks.font, m_body),
        height};
}

double roundStep(double highest, int steps) {
    const double least = std::max(highest, 1e-3) / steps;
    const double power = std::pow(10, std::floor(std::log10(least)));
    constexpr std::array factors{1.0, 2.0, 5.0, 10.0};
    return power * *std::ranges::lower_bound(factors.begin(), factors.end() - 1, least / power - 1e-9);
}

} // namespace headroom
