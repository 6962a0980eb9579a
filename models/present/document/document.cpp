#include "present/document/document.h"

#include "starts/words.h"

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

/// The main count in block characters, with a space for time that was not observed.
std::string sparkline(const doc::Chart& chart) {
    constexpr int width = 60;
    constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const Timeline& timeline = std::ranges::min_element(chart.curves, {}, &doc::Curve::role)->timeline;
    const Trend peaks = peaksOf(timeline, chart.from, chart.to, width);
    const std::int64_t highest = std::max<std::int64_t>(std::ranges::max(peaks).value_or(0), 1);
    std::string text;
    std::ranges::for_each(peaks, [&](const auto& peak) {
        text += peak ? blocks.at(std::max<std::int64_t>(*peak, 0) * 7 / highest) : " ";
    });
    return fmt::format("{} up to {}, over {}", text, highest, formatDuration(chart.to - chart.from));
}

struct Simplifier {
    /// It is as simple as a part can be.
    template <class Kind>
    Document operator()(const Kind& part) const {
        return {part};
    }

    Document operator()(const doc::Buttons& /*buttons*/) const { return {}; }
    Document operator()(const doc::Chapter& chapter) const { return {doc::Section{chapter.title}}; }
    Document operator()(const doc::Chart& chart) const {
        return {doc::Section{chart.title}, doc::Snippet{sparkline(chart)}};
    }
    Document operator()(const doc::Moment& moment) const {
        Strings phases;
        std::ranges::transform(moment.bar.value_or(doc::PhaseBar()).segments, std::back_inserter(phases), captionOf);
        return {doc::Section{moment.title}, doc::Facts{{{"When", moment.time},
                                                        {"What", moment.subtitle},
                                                        {"Phases", join(phases, ", ")},
                                                        {"Why", moment.text},
                                                        {"Fix", moment.fix}}}};
    }
    Document operator()(const doc::StartChart& chart) const {
        return {doc::Section{chart.title}, doc::Facts{chart.figures}};
    }
    Document operator()(const doc::WaitChart& /*chart*/) const { return {}; }
    Document operator()(const doc::SpendChart& /*chart*/) const { return {}; }
    Document operator()(const doc::Histogram& /*chart*/) const { return {}; }
    Document operator()(const doc::PageBreak& /*mark*/) const { return {}; }
    Document operator()(const doc::Tiles& row) const {
        doc::Facts facts;
        for (const doc::Tiles::Tile& tile : row.tiles) {
            facts.pairs.emplace_back(tile.label, doc::Item{std::nullopt, tile.figure, tile.note}.oneLine());
        }
        return {std::move(facts)};
    }
    Document operator()(const doc::SeatMap& map) const {
        Document parts;
        std::ranges::for_each(map.groups, [&](const auto& each) { parts.emplace_back(doc::Paragraph{each.caption}); });
        return parts;
    }
    Document operator()(const doc::Cover& cover) const {
        return {doc::Section{cover.title}, doc::Facts{cover.facts},
                doc::Facts{{{"Could not be seen", join(cover.unseen, " ")}}}};
    }
    Document operator()(const doc::Heading& heading) const {
        return {doc::Section{heading.title + (heading.state.empty() ? "" : " (" + heading.state + ")")},
                doc::Paragraph{heading.subtitle, TextStyle::Muted}};
    }
    Document operator()(const doc::Card& card) const {
        Document parts{doc::Heading{card.title, card.subtitle, card.severity}};
        for (const std::string& text : card.paragraphs) {
            parts.emplace_back(doc::Paragraph{text});
        }
        if (!card.snippet.empty()) {
            parts.emplace_back(doc::Snippet{card.snippet});
        }
        return parts;
    }
    Document operator()(const doc::Items& list) const {
        Document parts;
        for (const doc::Item& item : list.items) {
            parts.emplace_back(doc::Paragraph{item.oneLine()});
        }
        return parts;
    }
    Document operator()(const doc::Table& table) const {
        Document parts;
        for (const doc::Row& row : table.rows) {
            doc::Facts facts;
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                facts.pairs.emplace_back(table.columns[column].title, row.cells[column].text);
            }
            parts.emplace_back(std::move(facts));
        }
        return parts;
    }
    Document operator()(const doc::Bars& bars) const {
        doc::Facts facts;
        for (const doc::Bar& bar : bars.bars) {
            facts.pairs.emplace_back(bar.label, bar.figure);
        }
        return {std::move(facts)};
    }
    Document operator()(const doc::Pairing& pairing) const {
        auto table = doc::Table::withColumns({pairing.leftTitle, pairing.rightTitle});
        for (const doc::Pairing::Line& line : pairing.lines) {
            table.addRow({line.left, line.right});
        }
        return {std::move(table)};
    }

    Document operator()(const doc::Matrix& matrix) const {
        auto table = doc::Table::withColumns(matrix.columns);
        table.columns.insert(table.columns.begin(), {"Group"});
        for (const doc::MatrixRow& row : matrix.rows) {
            Strings texts{row.label};
            for (const std::optional<Fit>& fit : row.cells) {
                texts.emplace_back(fit ? fitName(*fit) : "");
            }
            table.addRow(std::move(texts));
        }
        return {std::move(table)};
    }
};

} // namespace

doc::NamedValues doc::Facts::given() const {
    NamedValues kept = pairs;
    std::erase_if(kept, [](const auto& each) { return each.second.empty(); });
    return kept;
}

std::string doc::Item::oneLine() const {
    return detail.empty() ? text : text + " (" + detail + ")";
}

Strings doc::Row::texts() const {
    Strings all;
    std::ranges::transform(cells, std::back_inserter(all), &Cell::text);
    return all;
}

doc::Table doc::Table::withColumns(const Strings& titles, std::size_t firstFigure) {
    Table table;
    for (const std::string& title : titles) {
        table.columns.push_back({.title = title, .isFigure = table.columns.size() >= firstFigure});
    }
    return table;
}

void doc::Table::addRow(Strings texts, std::optional<Severity> severity) {
    std::vector<Cell> cells;
    std::ranges::transform(texts, std::back_inserter(cells), [](std::string& text) { return Cell{std::move(text)}; });
    addCells(std::move(cells), severity);
}

void doc::Table::addCells(std::vector<Cell> cells, std::optional<Severity> severity) {
    cells.at(0).severity = severity;
    rows.push_back({"", std::move(cells)});
}

Strings doc::Table::titles() const {
    Strings all;
    std::ranges::transform(columns, std::back_inserter(all), &Column::title);
    return all;
}

Document simplified(const doc::Part& part) {
    return std::visit(Simplifier(), part);
}

std::string captionOf(const doc::PhaseBar::Segment& segment) {
    return fmt::format("{} {}", titleOf(segment.phase), exactDuration(Seconds(segment.to - segment.from)));
}

} // namespace headroom
