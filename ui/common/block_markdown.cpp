#include "ui/common/block_markdown.h"

#include "present/escaping.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string bullet(const std::string& name, const std::string& value) {
    return fmt::format("- {}{}{}\n", markdownText(name), value.empty() ? "" : ": ",
                       markdownText(join(split(value, "\n"), ", ")));
}

struct Writer {
    std::string operator()(const block::Heading& heading) const {
        return fmt::format("### {}{}\n\n{}\n", markdownText(heading.title),
                           heading.state.empty() ? "" : " (" + markdownText(heading.state) + ")",
                           markdownText(heading.subtitle));
    }
    std::string operator()(const block::Section& section) const { return "**" + markdownText(section.title) + "**\n"; }
    std::string operator()(const block::Paragraph& paragraph) const { return markdownText(paragraph.text) + "\n"; }
    std::string operator()(const block::Snippet& snippet) const { return markdownCode(snippet.text); }
    std::string operator()(const block::Buttons& /*buttons*/) const { return ""; }
    std::string operator()(const block::Facts& facts) const {
        std::string text;
        std::ranges::for_each(
            facts.pairs, [&](const auto& each) { text += each.second.empty() ? "" : bullet(each.first, each.second); });
        return text;
    }
    std::string operator()(const block::Items& list) const {
        std::string text;
        std::ranges::for_each(list.items, [&](const block::Item& each) {
            text += bullet(each.detail.empty() ? each.text : each.text + " (" + each.detail + ")", "");
        });
        return text;
    }
    std::string operator()(const block::Bars& bars) const {
        std::string text;
        std::ranges::for_each(bars.bars, [&](const block::Bar& each) { text += bullet(each.label, each.figure); });
        return text;
    }
    std::string operator()(const block::Matrix& matrix) const {
        std::vector<Strings> rows{matrix.columns};
        rows[0].emplace(rows[0].begin(), "Group");
        for (const block::MatrixRow& row : matrix.rows) {
            Strings& cells = rows.emplace_back(Strings{row.label});
            std::ranges::transform(row.cells, std::back_inserter(cells),
                                   [](const std::optional<Fit>& fit) { return fit ? std::string(fitName(*fit)) : ""; });
        }
        return markdownTable(rows);
    }
};

} // namespace

std::string markdownOf(const Blocks& blocks) {
    Strings parts;
    std::ranges::transform(blocks, std::back_inserter(parts),
                           [](const Block& each) { return std::visit(Writer(), each); });
    std::erase(parts, "");
    return join(parts, "\n");
}

} // namespace headroom
