#pragma once

#include "analysis/cost/pricing.h"
#include "present/document/document.h"

namespace headroom {

/// Adds a titled list, cut to a length that can be read. It adds nothing where there are no items.
void addItems(Document& document, std::string title, std::vector<doc::Item> items, std::size_t most = 40);
/// A bar for CPU, memory, pod slots and each GPU resource.
doc::Bars allocationBars(const Allocation& allocation);
doc::Bar allocationBar(const Allocation& allocation, const std::string& name);

/// A cell for a state, which sorts by urgency.
doc::Cell stateCell(Severity severity, std::string text, std::string subtext = "");
/// A cell for a count, with "?" where it is unknown.
doc::Cell countCell(std::optional<std::int64_t> count, std::string subtext = "");
doc::Cell allocationCell(const std::optional<Allocation>& allocation, std::string_view name);
/// `header` names the seconds for a spreadsheet. A dash for none.
doc::Cell durationCell(std::optional<Seconds> length, std::string text, std::string_view header);
doc::Cell hourlyCell(const Cost& cost, std::string_view header = "Per hour (USD)");
/// The cell, with the bounds for a spreadsheet after its own data.
doc::Cell withBounds(doc::Cell cell, std::optional<int> min, std::optional<int> max);

/// In cores, GiB or units.
double inPlainUnits(std::string_view name, Quantity amount);

} // namespace headroom
