#include "present/document/picture.h"
#include "present/document/print_style.h"
#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::string_view htmlStyles = R"(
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
h2, h3, thead, tbody tr:first-child, tbody tr:nth-last-child(2) { break-after: avoid; }
.turn { break-after: page; }
.tiles { display: flex; flex-wrap: wrap; gap: 10px; margin: 12px 0; }
.tiles > div { flex: 1 1 130px; background: #f4f5f8; border-radius: 6px; padding: 10px 12px; font-size: 12px; }
.tiles b { font-size: 22px; }
.aside { color: #626b7d; }
.whole { white-space: nowrap; }
pre { background: #f4f5f8; padding: 8px 10px; border-radius: 6px; font-size: 12px; white-space: pre-wrap; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; }
a { color: #3b62e0; margin-right: 14px; text-decoration: none; }
)";

std::string htmlSign(Severity severity) {
    return fmt::format(R"(<span style="color: {}" title="{}">{}</span>)", severityInk(severity), severityWord(severity),
                       severitySign(severity));
}

std::string htmlRow(const doc::Table& table, const Strings& cells, std::string_view tag, const std::string& sign) {
    std::string html = "<tr>";
    if (table.hasSeverities()) {
        html += fmt::format(R"(<{0} width="16" valign="top">{1}</{0}>)", tag, sign);
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const bool isFigure = table.columns[column].isFigure;
        // Beside a column of sentences, a short value would be squeezed into several lines.
        const bool staysWhole = isFigure || cells[column].size() <= 20;
        const bool isBesideSentences = column == 0 && table.columns.back().title == "Detail";
        html += fmt::format(R"(<{0} align="{1}" valign="top"{2}{3}>{4}</{0}>)", tag, isFigure ? "right" : "left",
                            staysWhole ? R"( class="whole")" : "", isBesideSentences ? R"( width="27%")" : "",
                            htmlText(cells[column]));
    }
    return html + "</tr>\n";
}

struct HtmlWriter {
    const Document& whole;
    std::string html;

    void operator()(const doc::Cover& cover) {
        html += fmt::format("<h1>{}</h1>\n", htmlText(cover.title));
        addFacts(cover.facts);
        writeParts({unseenPart(cover)}, *this);
        html += "<nav>";
        for (const doc::Part& part : whole) {
            if (const auto* chapter = std::get_if<doc::Chapter>(&part)) {
                html += fmt::format("<a href=\"#{}\">{}</a> ", htmlText(chapter->id), htmlText(chapter->title));
            }
        }
        html += "</nav>\n";
    }
    void operator()(const doc::Chapter& chapter) {
        html += fmt::format("<h2 id=\"{}\">{}</h2>\n", htmlText(chapter.id), htmlText(chapter.title));
    }
    void operator()(const doc::Section& section) { html += fmt::format("<h3>{}</h3>\n", htmlText(section.title)); }
    void operator()(const doc::Paragraph& paragraph) {
        html +=
            fmt::format("<p{}>{}</p>\n", isAside(paragraph.style) ? R"( class="aside")" : "", htmlText(paragraph.text));
    }
    void operator()(const doc::Facts& facts) { addFacts(facts.given()); }
    void operator()(const doc::Snippet& snippet) { html += "<pre>" + htmlText(snippet.text) + "</pre>"; }
    void operator()(const doc::Chart& chart) {
        html += fmt::format("<p class=\"chart\"><b>{}</b><br>{}</p>\n", htmlText(chart.title), chartSvg(chart));
    }
    void operator()(const Pictured auto& part) { html += "<p>" + pictureOf(part, chartWidth).svg + "</p>\n"; }
    void operator()(const doc::PageBreak& /*mark*/) { html += "<div class=\"turn\"></div>\n"; }
    void operator()(const doc::Tiles& row) {
        html += R"(<div class="tiles">)";
        for (const doc::Tiles::Tile& tile : row.tiles) {
            html += fmt::format(R"(<div><div class="aside">{}</div><b>{}</b><div class="aside">{}</div></div>)",
                                htmlText(tile.label), htmlText(tile.figure), htmlText(tile.note));
        }
        html += "</div>\n";
    }
    void operator()(const doc::Table& table) {
        html += R"(<table class="grid" width="100%" cellspacing="0"><thead>)" +
                htmlRow(table, table.titles(), "th", "") + "</thead>\n";
        for (const doc::Row& row : table.rows) {
            const auto severity = row.severity();
            html += htmlRow(table, row.texts(), "td", severity ? htmlSign(*severity) : "");
        }
        html += "</table>\n";
    }
    void operator()(const doc::Card& card) {
        html += fmt::format(
            R"(<table class="card" width="100%" cellspacing="0"><tr><td width="3" bgcolor="{}"></td><td class="text">)"
            R"(<p>{} <b>{}</b></p><p class="aside">{}</p>)",
            severityInk(card.severity), htmlSign(card.severity), htmlText(card.title),
            join(split(htmlText(card.subtitle), "\n"), "<br>"));
        for (const std::string& text : card.paragraphs) {
            (*this)(doc::Paragraph{text});
        }
        if (!card.snippet.empty()) {
            (*this)(doc::Snippet{card.snippet});
        }
        html += "</td></tr></table>\n";
    }

    void addFacts(const doc::NamedValues& facts) {
        html += R"(<table class="facts" cellspacing="0">)";
        for (const auto& [name, value] : facts) {
            html += fmt::format(R"(<tr><td class="aside">{}</td><td>{}</td></tr>)", htmlText(name), htmlText(value));
        }
        html += "</table>\n";
    }
};

} // namespace

std::string toHtml(const Document& document) {
    HtmlWriter writer{document};
    writeParts(document, writer);
    const doc::Cover* cover = coverOf(document);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        cover ? htmlText(cover->title + ": " + cover->facts.at(0).second) : "Headroom", htmlStyles, writer.html);
}

} // namespace headroom
