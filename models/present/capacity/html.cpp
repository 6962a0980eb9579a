#include "core/enum_names.h"
#include "present/capacity/writers.h"
#include "present/escaping.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom::paper {
namespace {

constexpr std::string_view styles = R"(
body { font: 14px/1.5 Inter, system-ui, sans-serif; color: #1b2130; background: #fff; max-width: 980px; margin: 40px auto; padding: 0 24px; }
h1 { font-size: 26px; margin: 0 0 12px; }
h2 { font-size: 18px; margin: 36px 0 8px; }
p { margin: 6px 0; overflow-wrap: break-word; }
table { border-collapse: collapse; margin: 10px 0; }
th { color: #626b7d; font-size: 12px; white-space: nowrap; }
.grid th, .grid td { padding: 6px 10px 6px 0; border-bottom: 1px solid #e1e4ea; font-variant-numeric: tabular-nums; }
.facts td { padding: 0 16px 0 0; }
.card td { padding: 2px 0 2px 14px; }
.card td:first-child { padding: 0; }
.card, tr, svg { break-inside: avoid; }
.aside { color: #626b7d; }
.whole { white-space: nowrap; }
pre { background: #f4f5f8; padding: 8px 10px; border-radius: 6px; font-size: 12px; white-space: pre-wrap; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; }
a { color: #3b62e0; margin-right: 14px; text-decoration: none; }
)";

std::string_view inkOf(Severity severity) {
    return enumNames<Severity>("#cf2f3d", "#a86200", "#7a52c7", "#3b62e0", "#1b8549", "#626b7d").of(severity);
}

/// Each severity has a shape of its own, so that it shows in black and white too.
std::string signOf(Severity severity) {
    return fmt::format(R"(<span style="color: {}" title="{}">{}</span>)", inkOf(severity), severityWord(severity),
                       enumNames<Severity>("✕", "▲", "?", "◔", "✓", "–").of(severity));
}

std::string lineOf(const Grid& grid, const Strings& cells, std::string_view tag, const std::string& sign) {
    std::string html = "<tr>";
    if (std::ranges::any_of(grid.lines | std::views::take(1),
                            [](const Line& each) { return each.severity.has_value(); })) {
        html += fmt::format(R"(<{0} width="16" valign="top">{1}</{0}>)", tag, sign);
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const bool isFigure = column >= grid.firstFigure;
        // Beside a column of sentences, a short value would be squeezed into several lines.
        const bool staysWhole = isFigure || cells[column].size() <= 20;
        const bool isBesideSentences = column == 0 && grid.columns.back() == "Detail";
        html += fmt::format(R"(<{0} align="{1}" valign="top"{2}{3}>{4}</{0}>)", tag, isFigure ? "right" : "left",
                            staysWhole ? R"( class="whole")" : "", isBesideSentences ? R"( width="27%")" : "",
                            htmlText(cells[column]));
    }
    return html + "</tr>\n";
}

struct Writer {
    const std::function<std::string(const Chart&)>& picture;

    std::string operator()(const Prose& prose) const {
        return fmt::format("<p{}>{}</p>\n", prose.isAside ? R"( class="aside")" : "", htmlText(prose.text));
    }
    std::string operator()(const Sheet& /*sheet*/) const { return ""; }
    std::string operator()(const Chart& chart) const {
        return fmt::format("<p class=\"chart\"><b>{}</b><br>{}</p>\n", htmlText(chart.title), picture(chart));
    }
    std::string operator()(const Grid& grid) const {
        std::string html = R"(<table class="grid" width="100%" cellspacing="0"><thead>)" +
                           lineOf(grid, grid.columns, "th", "") + "</thead>\n";
        for (const Line& line : grid.lines) {
            html += lineOf(grid, line.cells, "td", line.severity ? signOf(*line.severity) : "");
        }
        return html + "</table>\n";
    }
    std::string operator()(const Card& card) const {
        std::string html = fmt::format(
            R"(<table class="card" width="100%" cellspacing="0"><tr><td width="3" bgcolor="{}"></td><td class="text">)"
            R"(<p>{} <b>{}</b></p><p class="aside">{}</p>)",
            inkOf(card.severity), signOf(card.severity), htmlText(card.title),
            join(split(htmlText(card.subtitle), "\n"), "<br>"));
        std::ranges::for_each(card.paragraphs, [&](const std::string& text) { html += (*this)(Prose{text}); });
        return html + (card.snippet.empty() ? "" : "<pre>" + htmlText(card.snippet) + "</pre>") +
               "</td></tr></table>\n";
    }
};

} // namespace

std::string htmlBody(const Document& document, const std::function<std::string(const Chart&)>& picture) {
    const Writer writer{picture};
    std::string html = fmt::format("<h1>{}</h1>\n<table class=\"facts\" cellspacing=\"0\">", htmlText(document.title));
    for (const auto& [name, value] : document.facts) {
        html += fmt::format(R"(<tr><td class="aside">{}</td><td>{}</td></tr>)", name, htmlText(value));
    }
    html += "</table>\n";
    html += document.unseen.empty() ? writer(Prose{"Nothing that Headroom reads was forbidden or unreadable.", true})
                                    : writer(Card{Severity::Unknown, "What could not be seen",
                                                  "Answers that depend on it say so.", document.unseen});
    for (const Chapter& chapter : document.chapters) {
        html += fmt::format("<h2 id=\"{}\">{}</h2>\n", chapter.id, chapter.title);
        std::ranges::for_each(chapter.parts, [&](const Part& part) { html += std::visit(writer, part); });
    }
    return html;
}

std::string toHtml(const Document& document) {
    std::string contents;
    std::ranges::for_each(document.chapters, [&](const Chapter& each) {
        contents += fmt::format("<a href=\"#{}\">{}</a> ", each.id, each.title);
    });
    std::string body = htmlBody(document, chartSvg);
    body.insert(std::min(body.find("<h2"), body.size()), "<nav>" + contents + "</nav>\n");
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}: "
        "{}</title>\n<style>{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        htmlText(document.title), htmlText(document.facts.at(0).second), styles, body);
}

} // namespace headroom::paper
