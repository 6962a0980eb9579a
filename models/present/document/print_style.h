#pragma once

#include "present/document/document.h"

namespace headroom {

// What the HTML page and the PDF share.

/// "#cf2f3d".
std::string_view severityInk(Severity severity);
/// Each severity has a shape of its own, so that it shows in black and white too.
std::string_view severitySign(Severity severity);
bool isAside(TextStyle style);
/// What goes under a cover's facts.
doc::Part unseenPart(const doc::Cover& cover);
/// Null where the document does not start with one.
const doc::Cover* coverOf(const Document& document);

inline constexpr int chartWidth = 720;
inline constexpr int chartHeight = 150;
/// It holds none of the cluster's text.
std::string chartSvg(const doc::Chart& chart);

} // namespace headroom
