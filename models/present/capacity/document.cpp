#include "present/capacity/document.h"

#include "core/enum_names.h"

#include <ranges>

namespace headroom::paper {
namespace {

struct Editor {
    const std::function<std::string(const std::string&)>& edit;

    void operator()(std::string& text) const { text = edit(text); }
    void operator()(Prose& prose) const { (*this)(prose.text); }
    void operator()(Chart& chart) const { (*this)(chart.title); }
    void operator()(Grid& grid) const {
        std::ranges::for_each(grid.lines, [this](Line& line) { std::ranges::for_each(line.cells, *this); });
    }
    void operator()(Card& card) const {
        std::ranges::for_each(card.paragraphs, *this);
        for (std::string* text : {&card.title, &card.subtitle, &card.snippet}) {
            (*this)(*text);
        }
    }
};

} // namespace

void editText(Chapter& chapter, const std::function<std::string(const std::string&)>& edit) {
    std::ranges::for_each(chapter.parts, [&](Part& part) { std::visit(Editor{edit}, part); });
}

std::string_view severityWord(Severity severity) {
    return enumNames<Severity>("Critical", "Warning", "Unknown", "In progress", "Good", "Note").of(severity);
}

} // namespace headroom::paper
