#pragma once

#include "core/severity.h"
#include "history/dask_event_store.h"
#include "history/timeline.h"
#include "placement/verdict.h"
#include "present/document/command.h"
#include "starts/start.h"

#include <variant>

namespace headroom {

enum class TextStyle { Body, Muted, Small, Strong, Section, Lead, Title, Code };

/// The parts of a Document. They are values, so that an update can tell which have changed.
namespace doc {

struct Section {
    std::string title;
    bool operator==(const Section&) const = default;
};

struct Paragraph {
    std::string text;
    TextStyle style = TextStyle::Body;
    bool operator==(const Paragraph&) const = default;
};

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct Facts {
    NamedValues pairs;

    /// Those that have a value. The others are not shown.
    NamedValues given() const;
    bool operator==(const Facts&) const = default;
};

/// Text to copy.
struct Snippet {
    std::string text;
    bool operator==(const Snippet&) const = default;
};

/// The start of a report.
struct Cover {
    std::string title;
    NamedValues facts; ///< The first two name the cluster and the time.
    Strings unseen;
    bool operator==(const Cover&) const = default;
};

/// The parts up to the next one belong to it.
struct Chapter {
    std::string id;
    std::string title;
    bool operator==(const Chapter&) const = default;
};

/// The start of the details of one thing.
struct Heading {
    std::string title;
    std::string subtitle;
    Severity severity = Severity::Neutral;
    std::string state;
    bool operator==(const Heading&) const = default;
};

/// One finding in full.
struct Card {
    Severity severity = Severity::Neutral;
    std::string title;
    std::string subtitle;
    Strings paragraphs;
    std::string snippet;
    bool operator==(const Card&) const = default;
};

struct Item {
    std::optional<Severity> severity;
    std::string text;
    std::string detail;

    /// "text (detail)".
    std::string oneLine() const;
    bool operator==(const Item&) const = default;
};

struct Items {
    std::vector<Item> items;
    bool operator==(const Items&) const = default;
};

struct Column {
    std::string title;
    int weight = 10; ///< Its share of the table's width in the window.
    bool isFigure = false;
    int leastWidth = 0; ///< Below it the table scrolls.
    bool operator==(const Column&) const = default;
};

/// What a spreadsheet gets for a cell: a plain number, or a word. One that is unknown is empty.
struct Datum {
    std::string_view header; ///< A literal, with its unit. Empty for the column's own title.
    std::optional<double> number;
    std::string text;
    bool operator==(const Datum&) const = default;
};

struct Cell {
    std::string text;
    std::string subtext;
    std::optional<double> order; ///< Sorts it where its text would sort wrongly.
    std::optional<Severity> severity;
    std::optional<double> share; ///< Draws a bar, from 0 to 1, under the text.
    std::vector<Datum> data;     ///< Where any cell of a column has some, a spreadsheet gets these and not the texts.
    Trend trend;                 ///< Drawn as a small line beside the text.
    bool operator==(const Cell&) const = default;
};

struct Row {
    std::string id;
    std::vector<Cell> cells;
    std::string keywords; ///< More for the filter to find.

    /// That of its first cell.
    std::optional<Severity> severity() const { return cells.at(0).severity; }
    Strings texts() const;
    bool operator==(const Row&) const = default;
};

struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    bool isOnlyForCsv = false; ///< It stands in for cards, which a spreadsheet does not get.

    /// Its columns from `firstFigure` on are figures.
    static Table withColumns(const Strings& titles, std::size_t firstFigure = std::string::npos);
    void addRow(Strings texts, std::optional<Severity> severity = std::nullopt);
    void addCells(std::vector<Cell> cells, std::optional<Severity> severity = std::nullopt);
    Strings titles() const;
    bool hasSeverities() const { return !rows.empty() && rows[0].severity(); }
    bool operator==(const Table&) const = default;
};

/// A stacked bar. Its parts may add up to more than `whole`, and are then drawn past its end.
struct Bar {
    std::string label;
    std::string figure;
    double whole = 0;
    double system = 0;
    double used = 0;
    double request = 0;
    bool overflows = false;
    bool operator==(const Bar&) const = default;
};

struct Bars {
    std::vector<Bar> bars;
    bool hasLegend = true;
    bool operator==(const Bars&) const = default;
};

struct MatrixRow {
    std::string label;
    std::vector<std::optional<Fit>> cells;
    bool isMarked = false;
    bool operator==(const MatrixRow&) const = default;
};

/// Node groups against checks.
struct Matrix {
    Strings columns;
    std::vector<MatrixRow> rows;
    bool operator==(const Matrix&) const = default;
};

/// Pairs that do not go together, such as a taint and what a pod tolerates.
struct Pairing {
    struct Line {
        std::string left;
        std::string right;
        bool operator==(const Line&) const = default;
    };

    std::string leftTitle;
    std::string rightTitle;
    std::vector<Line> lines;
    bool operator==(const Pairing&) const = default;
};

struct Curve {
    enum class Role { Main, Second, Bound };

    std::string name;
    Role role = Role::Main;
    Timeline timeline;
    bool operator==(const Curve&) const = default;
};

struct Chart {
    std::string title;
    Time from;
    Time to;
    std::vector<Curve> curves;
    DaskEvents events;
    bool operator==(const Chart&) const = default;
};

/// One start, as a bar of its phases. Its times are seconds from its beginning.
struct PhaseBar {
    struct Segment {
        StartPhase phase = StartPhase::Node;
        std::int64_t from = 0;
        std::int64_t to = 0;
        bool operator==(const Segment&) const = default;
    };

    std::vector<Segment> segments;
    std::int64_t length = 0; ///< What the segments leave of it cannot be told apart.
    std::int64_t scale = 0;  ///< The same for the bars that are to be compared.
    std::optional<std::int64_t> limit;
    bool operator==(const PhaseBar&) const = default;
};

/// One thing that happened, in a list by time.
struct Moment {
    Severity severity = Severity::Neutral;
    std::string title;
    std::string subtitle;
    std::string time;
    std::optional<PhaseBar> bar;
    std::string text;
    std::string fix;
    bool operator==(const Moment&) const = default;
};

/// How long each start took, against when it began.
struct StartChart {
    struct Dot {
        enum class Kind { Warm, Cold, Failed };
        Kind kind = Kind::Warm;
        Time time;
        Seconds length{0};
        bool operator==(const Dot&) const = default;
    };

    std::string title;
    std::string subtitle;
    Time from;
    Time to;
    std::vector<Dot> dots;
    NamedValues figures; ///< One for each kind of dot, in their order.
    bool operator==(const StartChart&) const = default;
};

/// Nodes, each with the seats that a class takes on it.
struct SeatMap {
    struct Node {
        bool isNew = false;
        std::int64_t servers = 0;
        std::int64_t workers = 0;
        std::int64_t others = 0;
        std::int64_t free = 0;
        bool operator==(const Node&) const = default;
    };
    struct Group {
        std::string caption;
        std::vector<Node> nodes;
        bool operator==(const Group&) const = default;
    };

    std::vector<Group> groups;
    std::int64_t unseated = 0;
    bool operator==(const SeatMap&) const = default;
};

/// How many users wait, against the time since the first came.
struct WaitChart {
    std::vector<std::pair<Seconds, std::int64_t>> steps;
    std::int64_t users = 0;
    bool operator==(const WaitChart&) const = default;
};

/// Figures to take in at a glance, side by side.
struct Tiles {
    struct Tile {
        std::string label;
        std::string figure;
        std::string note;
        std::vector<Datum> data;
        bool operator==(const Tile&) const = default;
    };

    std::vector<Tile> tiles;
    bool operator==(const Tiles&) const = default;
};

/// Dollars, stacked for each day or hour.
struct SpendChart {
    struct Bin {
        std::string label;
        double observed = 0; ///< Its share, from 0 to 1.
        bool operator==(const Bin&) const = default;
    };
    struct Layer {
        std::string name;
        std::vector<double> usd; ///< For each bin.
        bool isWaste = false;
        bool operator==(const Layer&) const = default;
    };

    std::vector<Bin> bins;
    std::vector<Layer> layers; ///< From the bottom.
    int height = 150;          ///< Of its plot.
    bool operator==(const SpendChart&) const = default;
};

/// How some amounts are spread, against the lines that they should keep to.
struct Histogram {
    struct Mark {
        std::string name;
        double value = 0;
        bool isSuggested = false;
        bool operator==(const Mark&) const = default;
    };

    std::string unit;
    std::vector<double> values;
    std::vector<double> lowerBounds; ///< Of servers that were killed.
    std::vector<Mark> marks;
    bool operator==(const Histogram&) const = default;
};

/// On paper, what follows starts a new page.
struct PageBreak {
    bool operator==(const PageBreak&) const = default;
};

struct Button {
    std::string label;
    Command command;

    /// Whether they look alike. A widget therefore reads its command from the newest document, when it is pressed.
    bool operator==(const Button& other) const { return label == other.label; }
};

struct Buttons {
    std::vector<Button> buttons;
    bool operator==(const Buttons&) const = default;
};

using Part =
    std::variant<Section, Paragraph, Facts, Snippet, Cover, Chapter, Heading, Card, Items, Table, Bars, Matrix, Pairing,
                 Chart, Moment, StartChart, SeatMap, WaitChart, Tiles, SpendChart, Histogram, PageBreak, Buttons>;

} // namespace doc

/// A detail pane or a report, before it has a format. All its text is plain, and each writer escapes it.
using Document = std::vector<doc::Part>;

/// The part in simpler parts, for a writer that has no form of its own for it. Every writer has one for Section,
/// Paragraph, Facts and Snippet.
Document simplified(const doc::Part& part);
/// "Node 2 min 5 s".
std::string captionOf(const doc::PhaseBar::Segment& segment);

/// Gives each part to `writer`, as it is where that takes it, and otherwise simplified.
template <class Writer>
void writeParts(const Document& document, Writer& writer) {
    static_assert(std::invocable<Writer&, doc::Section> && std::invocable<Writer&, doc::Paragraph> &&
                  std::invocable<Writer&, doc::Facts> && std::invocable<Writer&, doc::Snippet>);
    for (const doc::Part& part : document) {
        const auto write = [&]<class Kind>(const Kind& each) {
            if constexpr (std::invocable<Writer&, const Kind&>) {
                writer(each);
            } else {
                writeParts(simplified(part), writer);
            }
        };
        if (const auto* table = std::get_if<doc::Table>(&part); !table || !table->isOnlyForCsv) {
            std::visit(write, part);
        }
    }
}

} // namespace headroom
