#include "present/document/parts.h"

#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {

void addItems(Document& document, std::string title, std::vector<doc::Item> items, std::size_t most) {
    if (items.empty()) {
        return;
    }
    const std::size_t hidden = items.size() - std::min(items.size(), most);
    items.resize(items.size() - hidden);
    document.emplace_back(doc::Section{std::move(title)});
    document.emplace_back(doc::Items{std::move(items)});
    if (hidden > 0) {
        document.emplace_back(doc::Paragraph{fmt::format("and {} more", hidden), TextStyle::Small});
    }
}

doc::Bar allocationBar(const Allocation& allocation, const std::string& name) {
    static const Labels titles{{"cpu", "CPU"}, {"memory", "Memory"}, {"pods", "Pod slots"}};
    const Quantity system = allocation.requested ? allocation.system[name] : Quantity();
    return {titles.contains(name) ? titles.at(name) : name, usageText(allocation, name),
            allocation.allocatable[name].toDouble(), system.toDouble(),
            (allocation.requested.value_or(Resources())[name] - system).toDouble()};
}

doc::Bars allocationBars(const Allocation& allocation) {
    Strings names{"cpu", "memory", "pods"};
    std::ranges::move(allocation.accelerators(), std::back_inserter(names));
    doc::Bars bars;
    std::ranges::transform(names, std::back_inserter(bars.bars),
                           [&](const std::string& name) { return allocationBar(allocation, name); });
    return bars;
}

doc::Cell stateCell(Severity severity, std::string text, std::string subtext) {
    return {std::move(text), std::move(subtext), static_cast<int>(severity), severity};
}

doc::Cell countCell(std::optional<std::int64_t> count, std::string subtext) {
    return {figureOf(count), std::move(subtext), count ? std::optional(static_cast<double>(*count)) : std::nullopt};
}

doc::Cell allocationCell(const std::optional<Allocation>& allocation, std::string_view name) {
    doc::Cell cell{usageText(allocation, name)};
    if (allocation && allocation->requested && allocation->allocatable[name].isPositive()) {
        cell.order = cell.share = (*allocation->requested)[name].toDouble() / allocation->allocatable[name].toDouble();
    }
    return cell;
}

} // namespace headroom
