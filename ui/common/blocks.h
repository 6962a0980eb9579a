#pragma once

#include "analysis/analysis.h"
#include "ui/common/safe_text.h"

#include <variant>

/// The parts that a detail pane is made of. They are plain values, so that an update can tell which have changed.
namespace headroom::block {

struct Heading {
    std::string title;
    std::string subtitle;
    Severity severity = Severity::Neutral;
    std::string state;
    bool operator==(const Heading&) const = default;
};

struct Section {
    std::string title;
    bool operator==(const Section&) const = default;
};

struct Paragraph {
    std::string text;
    TextStyle style = TextStyle::Body;
    bool operator==(const Paragraph&) const = default;
};

struct Facts {
    std::vector<std::pair<std::string, std::string>> pairs;
    bool operator==(const Facts&) const = default;
};

/// Text to copy.
struct Snippet {
    std::string text;
    bool operator==(const Snippet&) const = default;
};

struct Item {
    std::optional<Severity> severity;
    std::string text;
    std::string detail;
    bool operator==(const Item&) const = default;
};

struct Items {
    std::vector<Item> items;
    bool operator==(const Items&) const = default;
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

struct Matrix {
    Strings columns;
    std::vector<MatrixRow> rows;
    bool operator==(const Matrix&) const = default;
};

struct Button {
    std::string label;
    std::string action;
    bool operator==(const Button&) const = default;
};

struct Buttons {
    std::vector<Button> buttons;
    bool operator==(const Buttons&) const = default;
};

} // namespace headroom::block

namespace headroom {

using Block = std::variant<block::Heading, block::Section, block::Paragraph, block::Facts, block::Snippet, block::Items,
                           block::Bars, block::Matrix, block::Buttons>;
using Blocks = std::vector<Block>;

/// Adds a titled list, cut to a length that can be read. It adds nothing where there are no items.
void addItems(Blocks& blocks, std::string title, std::vector<block::Item> items, std::size_t most = 40);
/// A bar for CPU, memory, pod slots and each GPU resource.
block::Bars allocationBars(const Allocation& allocation);
block::Bar allocationBar(const Allocation& allocation, const std::string& name);

} // namespace headroom
