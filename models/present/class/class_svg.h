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
    std::string font = "Inter, sans-serif";
};

struct Picture {
    std::string svg;
    int height = 0;
};

// The window and the exported page draw the same pictures.

Picture pictureOf(const doc::SeatMap& map, int width, const Inks& inks = {});
Picture pictureOf(const doc::WaitChart& chart, int width, const Inks& inks = {});

} // namespace headroom
