#pragma once

#include "analysis/analysis.h"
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

} // namespace headroom
