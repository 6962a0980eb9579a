#pragma once

#include "present/document/document.h"

namespace headroom {

/// The colours of a picture, as "#rrggbb". The defaults are for paper.
struct Inks {
    std::string accent = "#3b62e0";
    std::string second = "#7a52c7";
    std::string critical = "#cf2f3d";
    std::string muted = "#626b7d";
    std::string line = "#d5d9e1";
    std::string text = "#1b2130";
    std::string good = "#1b8549";
    std::string font = "Inter, sans-serif";
};

struct Picture {
    std::string svg;
    int height = 0;
};

// The window, the exported page and the PDF draw the same pictures.

Picture pictureOf(const doc::SeatMap& map, int width, const Inks& inks = {});
Picture pictureOf(const doc::WaitChart& chart, int width, const Inks& inks = {});
Picture pictureOf(const doc::SpendChart& chart, int width, const Inks& inks = {});
Picture pictureOf(const doc::Histogram& chart, int width, const Inks& inks = {});

template <class Part>
concept Pictured = requires(const Part& part) { pictureOf(part, 0); };

/// An SVG picture that is being drawn.
class Canvas {
public:
    /// About the width of one letter.
    static constexpr double letter = 6.4;

    Canvas(int width, const Inks& inks) : m_width(width), m_inks(inks) {}

    void add(const std::string& element) { m_body += element; }
    /// With no ink, it is muted.
    void text(double x, double y, std::string_view words, std::string_view anchor = "start", std::string_view ink = "");
    void box(double x, double y, double width, double height, std::string_view ink, double opacity = 1);
    void rule(double from, double to, double y);
    Picture finish(int height, std::string_view label) const;

private:
    int m_width;
    const Inks& m_inks;
    std::string m_body;
};

/// The round step that reaches `highest` in at most so many.
double roundStep(double highest, int steps);

} // namespace headroom
