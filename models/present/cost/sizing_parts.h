#pragma once

#include "advice/sizing.h"
#include "formats/json.h"
#include "present/document/parts.h"

namespace headroom {

/// The suggested size and what it covers, or why there is none, as sentences.
std::string adviceText(const Sizing& sizing);
/// What the suggested size saves or costs a month. Empty where there is none.
std::string savingText(const Sizing& sizing);
/// The histograms, with a line on each.
Document useParts(const Sizing& sizing);

Json sizingJson(const Sizing& sizing);
std::string sizingText(const std::vector<Sizing>& sizings);

} // namespace headroom
