#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string markdownLine(const std::string& lines) {
    return markdownText(join(split(lines, "\n"), ", "));
}

struct MarkdownWriter {
    Strings blocks; ///< Each ends its last line.

    void operator()(const doc::Cover& cover) {
        std::string text = fmt::format("# {}\n\n", markdownText(cover.title));
        for (const auto& [name, value] : cover.facts) {
            text += fmt::format("- **{}:** {}\n", markdownText(name), markdownText(value));
        }
        blocks.push_back(fmt::format("{}- **Could not be seen:** {}\n", text,
                                     cover.unseen.empty() ? "Nothing" : markdownText(join(cover.unseen, " "))));
    }
    void operator()(const doc::Chapter& chapter) { blocks.push_back("## " + markdownText(chapter.title) + "\n"); }
    void operator()(const doc::Heading& heading) {
        blocks.push_back(fmt::format("### {}{}\n\n{}\n", markdownText(heading.title),
                                     heading.state.empty() ? "" : " (" + markdownText(heading.state) + ")",
                                     markdownText(heading.subtitle)));
    }
    void operator()(const doc::Section& section) { blocks.push_back("**" + markdownText(section.title) + "**\n"); }
    void operator()(const doc::Paragraph& paragraph) { blocks.push_back(markdownText(paragraph.text) + "\n"); }
    void operator()(const doc::Snippet& snippet) { blocks.push_back(markdownCode(snippet.text)); }
    void operator()(const doc::Facts& facts) {
        std::string& text = blocks.emplace_back();
        for (const auto& [name, value] : facts.given()) {
            text += fmt::format("- {}: {}\n", markdownText(name), markdownLine(value));
        }
    }
    void operator()(const doc::Items& list) {
        std::string& text = blocks.emplace_back();
        for (const doc::Item& item : list.items) {
            text += "- " + markdownText(item.oneLine()) + "\n";
        }
    }
    void operator()(const doc::Table& table) {
        std::vector<Strings> rows{table.titles()};
        const bool namesSeverity = table.hasSeverities() && !includes(rows[0], "State");
        if (namesSeverity) {
            rows[0].emplace(rows[0].begin(), "Severity");
        }
        for (const doc::Row& row : table.rows) {
            Strings& cells = rows.emplace_back(row.texts());
            if (namesSeverity) {
                cells.emplace(cells.begin(), severityWord(row.severity().value_or(Severity::Neutral)));
            }
        }
        blocks.push_back(markdownTable(rows));
    }
};

} // namespace

std::string toMarkdown(const Document& document) {
    MarkdownWriter writer;
    writeParts(document, writer);
    std::erase(writer.blocks, "");
    return join(writer.blocks, "\n");
}

} // namespace headroom
