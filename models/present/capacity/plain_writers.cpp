#include "present/capacity/writers.h"
#include "present/escaping.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom::paper {
namespace {

/// The main count in block characters, with a space for time that was not observed.
std::string sparkline(const Chart& chart) {
    constexpr int width = 60;
    constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const Timeline& timeline =
        std::ranges::min(chart.curves | std::views::transform([](const Curve& each) { return &each; }), {},
                         &Curve::kind)
            ->timeline;
    std::array<std::optional<std::int64_t>, width> peaks;
    const auto columnOf = [&](Time time) {
        return std::clamp<std::int64_t>((time - chart.from) * width / (chart.to - chart.from), 0, width - 1);
    };
    for (const Span& span : timeline) {
        for (auto column = columnOf(span.start); column <= columnOf(span.end); ++column) {
            peaks.at(column) = std::max(peaks.at(column), std::optional(span.high));
        }
    }
    const std::int64_t highest = std::max<std::int64_t>(std::ranges::max(peaks).value_or(0), 1);
    std::string text;
    std::ranges::for_each(peaks, [&](const auto& peak) {
        text += peak ? blocks.at(std::max<std::int64_t>(*peak, 0) * 7 / highest) : " ";
    });
    return fmt::format("{} up to {}, over {}", text, highest, formatDuration(chart.to - chart.from));
}

struct MarkdownWriter {
    std::string operator()(const Prose& prose) const { return markdownText(prose.text) + "\n\n"; }
    std::string operator()(const Sheet& /*sheet*/) const { return ""; }
    std::string operator()(const Chart& chart) const {
        return fmt::format("**{}**\n\n{}\n", markdownText(chart.title), markdownCode(sparkline(chart)));
    }
    std::string operator()(const Grid& grid) const {
        const bool hasSeverity = !includes(grid.columns, "State") && !grid.lines.empty() && grid.lines[0].severity;
        std::vector<Strings> rows{grid.columns};
        for (const Line& line : grid.lines) {
            rows.push_back(line.cells);
            hasSeverity ? void(rows.back().emplace(rows.back().begin(),
                                                   severityWord(line.severity.value_or(Severity::Neutral))))
                        : void();
        }
        hasSeverity ? void(rows[0].emplace(rows[0].begin(), "Severity")) : void();
        return markdownTable(rows) + "\n";
    }
    std::string operator()(const Card& card) const {
        std::string text = fmt::format("### {}\n\n{}\n\n", markdownText(card.title), markdownText(card.subtitle));
        std::ranges::for_each(card.paragraphs, [&](const std::string& each) { text += (*this)(Prose{each}); });
        return text + (card.snippet.empty() ? "" : markdownCode(card.snippet) + "\n");
    }
};

class Spreadsheet {
public:
    void add(const std::string& section, const Strings& names, const Strings& cells) {
        Strings& row = m_rows.emplace_back(Strings{section});
        for (std::size_t at = 0; at < names.size(); ++at) {
            const std::string name = join(split(lowered(names[at]), " "), "_");
            appendUnique(m_columns, name);
            row.resize(m_columns.size());
            row[std::ranges::find(m_columns, name) - m_columns.begin()] = cells[at];
        }
    }

    void add(const std::string& section, const Grid& grid) {
        // What each row is about goes under one heading, whatever its section calls it.
        Strings names = grid.columns;
        names[0] = "name";
        names.insert(names.end(), {"severity", "kind"});
        for (Line line : grid.lines) {
            line.cells.push_back(line.severity ? lowered(severityWord(*line.severity)) : "");
            line.cells.push_back(lowered(grid.columns[0]));
            add(section, names, line.cells);
        }
    }

    std::string text() {
        m_rows.insert(m_rows.begin(), m_columns);
        std::ranges::for_each(m_rows, [this](Strings& row) { row.resize(m_columns.size()); });
        return csvTable(m_rows);
    }

private:
    Strings m_columns{"section", "name", "severity", "detail"};
    std::vector<Strings> m_rows;
};

} // namespace

std::string toMarkdown(const Document& document) {
    std::string text = fmt::format("# {}\n\n", document.title);
    for (const auto& [name, value] : document.facts) {
        text += fmt::format("- **{}:** {}\n", name, markdownText(value));
    }
    text += fmt::format("- **Could not be seen:** {}\n\n",
                        document.unseen.empty() ? "Nothing" : markdownText(join(document.unseen, " ")));
    for (const Chapter& chapter : document.chapters) {
        text += fmt::format("## {}\n\n", chapter.title);
        std::ranges::for_each(chapter.parts, [&](const Part& part) { text += std::visit(MarkdownWriter(), part); });
    }
    text.pop_back();
    return text;
}

std::string toCsv(const Document& document) {
    Spreadsheet sheet;
    for (const auto& [name, value] : document.facts) {
        sheet.add("report", {"name", "detail"}, {name, value});
    }
    std::ranges::for_each(document.unseen, [&](const std::string& each) { sheet.add("unseen", {"detail"}, {each}); });
    for (const Chapter& chapter : document.chapters) {
        for (const Part& part : chapter.parts) {
            const Grid* grid =
                std::holds_alternative<Sheet>(part) ? std::get_if<Sheet>(&part) : std::get_if<Grid>(&part);
            if (grid) {
                sheet.add(chapter.id, *grid);
            } else if (const auto* prose = std::get_if<Prose>(&part)) {
                sheet.add("note", {"name", "detail"}, {chapter.id, prose->text});
            }
        }
    }
    return sheet.text();
}

} // namespace headroom::paper
