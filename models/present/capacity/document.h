#pragma once

#include "analysis/analysis.h"
#include "history/dask_event_store.h"
#include "history/timeline.h"

#include <variant>

/// A report before it has a format. All its text is plain, and each writer escapes it.
namespace headroom::paper {

struct Prose {
    std::string text;
    bool isAside = false;
};

struct Line {
    Strings cells;
    std::optional<Severity> severity;
};

struct Grid {
    Strings columns;
    std::vector<Line> lines;
    std::size_t firstFigure = std::string::npos; ///< The columns from here on are figures.
};

/// One finding in full. A grid lists it too, which is all that a spreadsheet gets.
struct Card {
    Severity severity = Severity::Neutral;
    std::string title;
    std::string subtitle;
    Strings paragraphs;
    std::string snippet;
};

struct Curve {
    enum class Kind { Main, Second, Bound };

    std::string name;
    Kind kind = Kind::Main;
    Timeline timeline;
};

struct Chart {
    std::string title;
    Time from;
    Time to;
    std::vector<Curve> curves;
    DaskEvents events;
};

/// Rows that only the spreadsheet gets, in place of cards.
struct Sheet : Grid {};

using Part = std::variant<Prose, Grid, Card, Chart, Sheet>;

struct Chapter {
    std::string id;
    std::string title;
    std::vector<Part> parts;
};

struct Document {
    std::string title;
    std::vector<std::pair<std::string, std::string>> facts;
    Strings unseen;
    std::vector<Chapter> chapters;
};

/// Applies `edit` to each piece of its text that may come from a cluster or a file.
void editText(Chapter& chapter, const std::function<std::string(const std::string&)>& edit);
/// "Critical", "Warning".
std::string_view severityWord(Severity severity);

} // namespace headroom::paper
