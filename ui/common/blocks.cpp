#include "ui/common/blocks.h"

#include "present/wording.h"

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

block::Bar allocationBar(const Allocation& allocation, const std::string& name) {
    static const Labels titles{{"cpu", "CPU"}, {"memory", "Memory"}, {"pods", "Pod slots"}};
    const Quantity system = allocation.requested ? allocation.system[name] : Quantity();
    return {titles.contains(name) ? titles.at(name) : name, usageText(allocation, name),
            allocation.allocatable[name].toDouble(), system.toDouble(),
            (allocation.requested.value_or(Resources())[name] - system).toDouble()};
}

block::Bars allocationBars(const Allocation& allocation) {
    Strings names{"cpu", "memory", "pods"};
    std::ranges::move(allocation.accelerators(), std::back_inserter(names));
    block::Bars bars;
    std::ranges::transform(names, std::back_inserter(bars.bars),
                           [&](const std::string& name) { return allocationBar(allocation, name); });
    return bars;
}

} // namespace headroom
