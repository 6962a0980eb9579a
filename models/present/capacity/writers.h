#pragma once

#include "present/capacity/document.h"

namespace headroom::paper {

/// One file, with no script and no link to another.
std::string toHtml(const Document& document);
std::string toPdf(const Document& document);
std::string toMarkdown(const Document& document);
/// One table, with a `section` column and every column of every grid.
std::string toCsv(const Document& document);

/// The markup that the page and the PDF share. `picture` gives what stands for each chart.
std::string htmlBody(const Document& document, const std::function<std::string(const Chart&)>& picture);
inline constexpr int chartWidth = 720;
inline constexpr int chartHeight = 150;
/// It holds none of the cluster's text.
std::string chartSvg(const Chart& chart);

} // namespace headroom::paper
