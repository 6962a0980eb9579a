#include "ui/common/blocks.h"

#include "report/wording.h"

#include <fmt/format.h>

namespace headroom {

void addItems(Blocks& blocks, std::string title, std::vector<block::Item> items, std::size_t most) {
    if (items.empty()) {
        return;
    }
    const std::size_t hidden = items.size() - std::min(items.size(), most);
    items.resize(items.size() - hidden);
    blocks.emplace_back(block::Section{std::move(title)});
    blocks.emplace_back(block::Items{std::move(items)});
    if (hidden > 0) {
        blocks.emplace_back(block::Paragraph{fmt::format("and {} more", hidden), TextStyle::Small});
    }
}

block::Bar usageBar(const Usage& usage, const std::string& name) {
    static const Labels titles{{"cpu", "CPU"}, {"memory", "Memory"}, {"pods", "Pod slots"}};
    const Quantity system = usage.requested ? usage.system[name] : Quantity();
    return {titles.contains(name) ? titles.at(name) : name, usageText(usage, name), usage.allocatable[name].toDouble(),
            system.toDouble(), (usage.requested.value_or(Resources())[name] - system).toDouble()};
}

block::Bars usageBars(const Usage& usage) {
    Strings names{"cpu", "memory", "pods"};
    std::ranges::move(usage.accelerators(), std::back_inserter(names));
    block::Bars bars;
    std::ranges::transform(names, std::back_inserter(bars.bars),
                           [&](const std::string& name) { return usageBar(usage, name); });
    return bars;
}

} // namespace headroom
