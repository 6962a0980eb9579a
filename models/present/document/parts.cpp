#include "present/document/parts.h"

#include "present/usage_output.h"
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
    const auto number = count ? std::optional(static_cast<double>(*count)) : std::nullopt;
    return {.text = figureOf(count), .subtext = std::move(subtext), .order = number, .data = {{"", number}}};
}

doc::Cell allocationCell(const std::optional<Allocation>& allocation, std::string_view name) {
    doc::Cell cell{usageText(allocation, name)};
    if (allocation && allocation->requested && allocation->allocatable[name].isPositive()) {
        cell.order = cell.share = (*allocation->requested)[name].toDouble() / allocation->allocatable[name].toDouble();
    }
    using Headers = std::pair<std::string_view, std::string_view>;
    static const std::map<std::string_view, Headers> headers{
        {resource::cpu, {"CPU requested (cores)", "CPU allocatable (cores)"}},
        {resource::memory, {"Memory requested (GiB)", "Memory allocatable (GiB)"}},
        {resource::pods, {"Pods", "Pod slots"}}};
    const auto [requested, allocatable] =
        headers.contains(name) ? headers.at(name) : Headers("GPUs requested", "GPUs allocatable");
    cell.data = {{requested}, {allocatable}};
    if (allocation && allocation->requested) {
        cell.data[0].number = inPlainUnits(name, (*allocation->requested)[name]);
    }
    if (allocation) {
        cell.data[1].number = inPlainUnits(name, allocation->allocatable[name]);
    }
    return cell;
}

doc::Cell durationCell(std::optional<Seconds> length, std::string text, std::string_view header) {
    const auto seconds = length ? std::optional(static_cast<double>(length->count())) : std::nullopt;
    return {.text = length ? std::move(text) : notApplicable, .order = seconds, .data = {{header, seconds}}};
}

doc::Cell hourlyCell(const Cost& cost, std::string_view header) {
    return {.text = costText(cost),
            .order = cost.known().value_or(-1),
            .data = {{header, cost.known()}, {"Hourly cost is", std::nullopt, boundName(cost)}}};
}

doc::Cell withBounds(doc::Cell cell, std::optional<int> min, std::optional<int> max) {
    cell.data.insert(cell.data.end(), {{"Minimum", min}, {"Maximum", max}});
    return cell;
}

double inPlainUnits(std::string_view name, Quantity amount) {
    return amount.toDouble() / static_cast<double>(resource::isBytes(name) ? gibibyte : 1);
}

} // namespace headroom
